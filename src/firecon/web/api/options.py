"""Each game's optional rules, with titles for people."""

from functools import cache

from fastapi import APIRouter
from pydantic import BaseModel

from firecon.files import galactica_forms, quick_forms, thrust_forms
from firecon.files.forms import Form
from firecon.web.house import rules_in_force

router = APIRouter(prefix="/api", tags=["lobby"])

_FORMS: dict[str, type[Form]] = {
    "full-thrust": thrust_forms.OptionsForm,
    "galactica": galactica_forms.OptionsForm,
    "galactica-duel": galactica_forms.OptionsForm,
    "galactica-quick": quick_forms.OptionsForm,
}
_TITLES = {
    "core_systems": "Bridge, life support and power core can be hit",
    "aft_fire": "A ship that kept its velocity may fire astern",
    "adfc_covers_amt": "Area defence covers friends against anti-matter torpedoes",
    "opposite_turns": "One move may turn both ways",
    "first_book_vector": "Vector ships have separate thrusters",
    "fighter_morale": "Fighters with losses may break off",
    "floating_table": "The table has no edges",
    "return_to_table": "A ship that leaves the table may come back",
    "ramming": "Ships may ram",
    "withdrawal": "A fleet that loses half its mass gives up",
    "cylon_handicap": "Ordinary Cylon pilots shoot worse",
    "small_scale": "Every fighter has its own counter",
    "crippled_fighters": "A lone fighter on its last point is crippled",
    "owner_picks_chain": "Chain reactions take harmless boxes first",
    "live_column": "Death Squads weaken with losses during an attack",
    "d8": "Death Squads roll a d8 in place of their table",
    "shields_stop_dives": "Shields absorb a dive first",
    "preplot": "Phased craft write their moves ahead",
    "scarlet_bonus": "Every Scarlet has +1",
}


class Option(BaseModel):
    key: str
    title: str
    default: bool


@router.get("/options")
@cache
def options() -> dict[str, list[Option]]:
    """The optional rules, by game."""
    house = {"full-thrust": rules_in_force().options}
    return {
        game: [
            Option(
                key=key, title=_TITLES[key], default=getattr(house.get(game), key, field.default)
            )
            for key, field in form.model_fields.items()
        ]
        for game, form in _FORMS.items()
    }
