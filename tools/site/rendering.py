"""What the application answers the same for everyone, asked of its own handlers in advance."""

import asyncio
import json
from tempfile import TemporaryDirectory

from firecon.draw.manual.pages import CONTENTS, files, page_names
from firecon.draw.manual.rules import rules
from firecon.web.browser import start
from firecon.web.pages import PACKAGE, PAGES

PLACEHOLDER = "/BASE-PATH"  # the service worker puts the real one in its place

# With these the front page is drawn before Python has started.
CONSTANT = ("about", "house-rules", "scenarios", "options", "engagement", "lessons")
NEEDS_A_SERVER = ("/join", "/members")


async def _answers(paths):
    answers = {}
    with TemporaryDirectory() as home:
        browser = await start(home, PLACEHOLDER, None, None, None)
        for path in paths:

            async def send(status, headers, chunk, more, path=path):
                assert status == 200, f"{path} answered {status}"
                answers[path] = json.loads(headers), answers.get(path, ({}, b""))[1] + chunk

            await browser.request("GET", PLACEHOLDER + path, "{}", b"", send)
        browser.close()
    return answers


def rendered():
    """A page's headers; then the pages, the manual and its files, as {path: (type, body)}."""
    assets = (path for path in sorted(PACKAGE.glob("**/assets/**/*.*")) if path.suffix != ".html")
    pages = [
        *(path for path in PAGES if path not in NEEDS_A_SERVER),
        *(f"/api/{name}" for name in CONSTANT),
        *(f"/static/{path.relative_to(PACKAGE).as_posix()}" for path in assets),
    ]
    manual = ["/manual", *(f"/manual/{name}" for name in page_names() if name != CONTENTS)]
    manual += [f"/manual/rule/{id}" for id in rules()]
    groups = pages, manual, [f"/manual/{path}" for path in sorted(files())]
    answers = asyncio.run(_answers([path for group in groups for path in group]))
    headers = {
        name: v
        for name, v in answers["/"][0].items()
        if name not in ("content-length", "content-type")
    }
    return headers, *(
        {f"app{path}": (answers[path][0]["content-type"], answers[path][1]) for path in group}
        for group in groups
    )
