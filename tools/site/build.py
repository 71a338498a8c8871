"""Write Firecon as static files that any file host can serve: to build/site, or to a given folder.

docs/reference/site.md describes the result.
"""

import gzip
import io
import json
import re
import shutil
import sys
from pathlib import Path

from PIL import Image, ImageDraw
from rendering import PLACEHOLDER, rendered
from runtime import ROOT, digest, runtime

from firecon.draw import inline

SITE = "../web/assets/site"  # as `inline` finds it
TYPES = {
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}
BACKGROUND = "#0e1116"
ICON_SIZES = (192, 512)
MANIFEST = {
    "name": "Firecon",
    "description": "Tabletop starship battles: Full Thrust, and Battlestar Galactica.",
    "start_url": ".",
    "scope": ".",
    "display": "standalone",
    "background_color": BACKGROUND,
    "theme_color": BACKGROUND,
    "icons": [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for size in ICON_SIZES
        for use in ("any", "maskable")
    ],
}


def icon(size):
    """The ship of ui/icon.svg, inside the circle that a phone may cut it to."""
    large = Image.new("RGB", (2048, 2048), BACKGROUND)
    nose, right, notch, left = (
        (384 + 80 * x, 320 + 80 * y) for x, y in ((8, 1), (14, 15), (8, 11), (2, 15))
    )
    ImageDraw.Draw(large).polygon([nose, right, notch, left], "#62b6ff")
    ImageDraw.Draw(large).polygon([nose, right, notch], "#4a93d6")
    large.resize((size, size), Image.Resampling.LANCZOS).save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


def typed(files):
    return {
        path: (TYPES.get(Path(path).suffix, "application/octet-stream"), data)
        for path, data in files.items()
    }


def bundle(files):
    """Many small texts as one file."""
    texts = {path: (kind, data.decode()) for path, (kind, data) in files.items()}
    return TYPES[".json"], json.dumps(texts, ensure_ascii=False).encode()


def top_page(version, policy):
    script = inline.linked_script(f"{SITE}/top.js")
    style = inline.asset("assets/theme.css") + inline.asset(f"{SITE}/top.css")
    policy = re.sub("; frame-ancestors [^;]*", "", policy)  # which only a header can state
    policy += f"; script-src {inline.hash_source(script)}; style-src {inline.hash_source(style)}"
    policy += "; worker-src 'self'; frame-src 'self' blob:"  # Firefox counts a frame's downloads
    values = {"script": script, "style": style, "policy": policy, "manifest": MANIFEST}
    return inline.rendered(f"{SITE}/top.html", version=version, **values).encode()


def site():
    """By path: every file that the host serves."""
    first, later = map(typed, runtime())
    headers, pages, manual, beside_the_manual = rendered()
    policy = headers["content-security-policy"]
    script = inline.linked_script(f"{SITE}/workers/service.js")
    icons = {f"icon-{size}.png": icon(size) for size in ICON_SIZES}
    texts = {
        "manifest.json": json.dumps(MANIFEST).encode(),
        "icon.svg": inline.asset(f"{SITE}/../ui/icon.svg").encode(),
    }
    pages |= typed(texts)
    later = {"manual": bundle(manual)} | typed(icons) | later | beside_the_manual
    # In the order in which they are fetched: a first shot's odds need numpy, and then by size.
    later = dict(sorted(later.items(), key=lambda f: (f[0] != "python/numpy", len(f[1][1]))))
    contents = (data for _, data in (first | later | pages).values())
    version = digest(script.encode(), top_page("", policy), *contents)
    index = top_page(version, policy)
    first["pages"] = bundle(pages | {"": ("text/html; charset=utf-8", index)})

    served = texts | icons | {"index.html": index, "licences.txt": later["licences.txt"][1]}
    listed = {}
    for folder, files in (("first", first), ("later", later)):
        for path, (kind, data) in files.items():
            # Not .gz, which some hosts would have the browser unpack, and others would not.
            source = f"{folder}/{Path(path).name.replace('.', '-')}-{digest(data)}.bin"
            served[source] = gzip.compress(data, 6, mtime=0)
            listed[path] = {"source": source, "size": len(served[source]), "type": kind}
    build = {"version": version, "headers": headers, "placeholder": PLACEHOLDER, "files": listed}
    return served | {"service-worker.js": f"self.build = {json.dumps(build)};\n{script}".encode()}


def main(folder=ROOT / "build" / "site"):
    folder = Path(folder)
    if any(folder.glob("*")) and not (folder / "service-worker.js").exists():
        sys.exit(f"{folder} holds something other than a Firecon site. Choose another folder.")
    files = site()
    for old in ("first", "later"):
        shutil.rmtree(folder / old, ignore_errors=True)
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    whole = sum(map(len, files.values()))
    first = whole - sum(len(data) for path, data in files.items() if path.startswith("later/"))
    print(f"The site is in {folder}: {whole / 1e6:.1f} MB, {first / 1e6:.1f} MB to begin.")


if __name__ == "__main__":
    main(*sys.argv[1:])
