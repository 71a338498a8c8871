"""The manual, for host and guests alike: its contents, its pages, and a page for each rule."""

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse, HTMLResponse
from jinja2 import Environment

from firecon.draw.manual.pages import CONTENTS, files, html_of, page, page_names
from firecon.draw.manual.rules import rules

_MEDIA_TYPES = {".png": "image/png", ".svg": "image/svg+xml"}


def manual_router(templates: Environment) -> APIRouter:
    router = APIRouter(prefix="/manual", include_in_schema=False)

    def shown(title: str, status: int = 200, **values: object) -> HTMLResponse:
        template = templates.get_template("pages/manual/manual.html")
        return HTMLResponse(template.render(values, title=title), status)

    @router.get("")
    @router.get("/")
    def contents() -> Response:
        found = page(CONTENTS)
        return shown(
            found.title, sections=found.sections, text=html_of(found.tokens), contents=True
        )

    @router.get("/rule/{id}")
    def rule(id: str) -> Response:
        if (found := rules().get(id.strip().upper())) is None:
            return shown("No such rule", 404, missing=f"The manual has no rule {id[:40]}.")
        return shown(found.title, rule=found)

    @router.get("/{path:path}")
    def page_or_file(path: str) -> Response:
        if file := files().get(path):
            return FileResponse(file, media_type=_MEDIA_TYPES.get(file.suffix, "text/plain"))
        name = path.casefold().strip("/ ").removesuffix(".md")
        if name not in page_names():
            return shown("No such page", 404, missing=f"The manual has no page {path[:40]}.")
        found = page(name)
        return shown(found.title, sections=found.sections, text=html_of(found.tokens))

    return router
