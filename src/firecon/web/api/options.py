"""Each game's optional rules, with titles for people."""

from fastapi import APIRouter
from pydantic import BaseModel

from firecon.files.games import GAMES
from firecon.web.api.auth import TheRules
from firecon.web.server_rules import once_per_app

router = APIRouter(prefix="/api", tags=["lobby"])


class Option(BaseModel):
    key: str
    title: str
    default: bool


@router.get("/options")
@once_per_app
def options(rules: TheRules) -> dict[str, list[Option]]:
    """The optional rules, by game."""
    house = {"full-thrust": rules.thrust.options}
    return {
        game: [
            Option(
                key=key,
                title=field.title or key,
                default=getattr(house.get(game), key, field.default),
            )
            for key, field in files.options.model_fields.items()
        ]
        for game, files in GAMES.items()
    }
