"""Ship sheets and fleet packs: one layout, drawn as SVG, as PDF or in a page."""
