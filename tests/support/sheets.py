"""Checks on the geometry of printed pages."""

from firecon.draw.sheets.figures import Disc, Shape, Text
from firecon.draw.sheets.pages import MARGIN

SLACK = 0.02


def extent_of(mark):
    if isinstance(mark, Shape):
        xs, ys = zip(*mark.points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)
    if isinstance(mark, Disc):
        x, y, radius = mark[:3]
        return x - radius, y - radius, x + radius, y + radius
    return mark.extent()


def on_page(part, extent=None):
    left, top, right, bottom = (n * part.scale for n in extent or (0, 0, part.width, part.height))
    return part.x + left, part.y + top, part.x + right, part.y + bottom


def inside(inner, outer):
    left, top, right, bottom = (a - b for a, b in zip(inner, outer, strict=True))
    return min(left, top, -right, -bottom) >= -SLACK


def overlaps(extents):
    extents = sorted(extents, key=lambda extent: extent[1])
    for place, one in enumerate(extents):
        for other in extents[place + 1 :]:
            if other[1] >= one[3] - SLACK:
                break
            if min(one[2], other[2]) - max(one[0], other[0]) > SLACK:
                yield one, other


def assert_tidy(pages):
    for page in pages:
        paper = (MARGIN, MARGIN, page.width - MARGIN, page.height - MARGIN)
        for part in page.parts:
            assert inside(on_page(part), paper), part
            assert all(inside(extent_of(m), (0, 0, part.width, part.height)) for m in part.marks), (
                part
            )
        frames = [on_page(part) for part in page.parts if part.role == "frame"]
        solid = [on_page(part) for part in page.parts if part.role != "frame"]
        texts = [on_page(p, m.extent()) for p in page.parts for m in p.marks if isinstance(m, Text)]
        assert list(overlaps(solid)) == list(overlaps(texts)) == []
        # Nothing straddles a frame's edge.
        for one, other in overlaps(frames + solid):
            assert inside(one, other) or inside(other, one)


def roles(pages, role):
    return [part for page in pages for part in page.parts if part.role == role]
