"""A campaign's story in words. It holds nothing that either side may not see."""

from collections import Counter

from pydantic import BaseModel

from firecon.files.campaigns.plan import DRAWN, RespiteReport
from firecon.files.records import Result
from firecon.files.rosters import RosterUnit
from firecon.files.words import plural

_SMALL = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


class Chapter(BaseModel):
    """One battle, and what came of it. Each text is a paragraph."""

    name: str
    story: str  # before it
    result: Result
    fought: bool  # false if a side had nothing to field
    outcome: str
    losses: list[str]  # by side
    aftermath: str
    between: list[str]  # repairs, refits and reinforcements
    log: list[str]  # the dice of those repairs

    def paragraphs(self) -> list[str]:
        told = " ".join([self.outcome, *self.losses])
        return list(filter(None, [self.story, told, self.aftermath, " ".join(self.between)]))


def _and(items: list[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


def _names(units: list[RosterUnit]) -> str:
    counts = Counter(unit.name for unit in units)
    return _and([name if count == 1 else f"{count} × {name}" for name, count in counts.items()])


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _span(count: int, unit: str) -> str:
    return f"{_SMALL[count] if count < len(_SMALL) else count} {unit}{'s' * (count != 1)}"


def outcome_of(called: list[str], winner: int, result: Result, resigned: int | None) -> str:
    turns, reason = _span(result["turns"], "turn"), result.get("reason", "")
    if resigned is not None:
        return _sentence(f"{called[resigned]} gave up the battle on turn {max(1, result['turns'])}")
    if winner == DRAWN:
        return f"The battle was drawn after {turns}."
    won = " ".join(filter(None, [called[winner], "won a", result.get("grade"), "victory"]))
    if reason == "the higher score":
        points = "{} points to {}".format(*sorted(result["score"].values(), reverse=True))
        return _sentence(f"after {turns}, {won}, by {points}")
    if reason.startswith("the enemy has nothing left"):
        return _sentence(
            f"{won}: after {turns}, {called[1 - winner]} had nothing left in the fight"
        )
    if reason == "the enemy met none of its goals":
        return _sentence(f"{won}, by holding off {called[1 - winner]} for {turns}")
    return _sentence(f"{won} in {turns}" + f": {reason}" * bool(reason))


def walkover(called: list[str], winner: int) -> str:
    if winner == DRAWN:
        return "Neither side had anything left to send, so there was no battle."
    loser = called[1 - winner]
    return _sentence(f"{loser} had nothing left to send, so {called[winner]} won without a fight")


def losses_of(side: str, before: list[RosterUnit], after: list[RosterUnit]) -> str:
    """The lists are in the same order."""
    pairs = list(zip(before, after, strict=True))
    ships = [new for old, new in pairs if new.lost and old.fighters <= 1]
    flights = [(old, new) for old, new in pairs if old.fighters > 1]
    fighters = sum(old.fighters - new.fighters for old, new in flights)
    lost = [_names(ships)] if ships else []
    lost += [plural(fighters, "fighter")] * (fighters > 0)
    if not lost:
        flown = any(unit.fighters for unit in before)
        return _sentence(f"{side} had no losses" if flown else f"{side} lost no ships")
    if len(after) > 1 and all(unit.lost for unit in after):
        return _sentence(f"{side} lost everything: {', and '.join(lost)}")
    gone = [new for _, new in flights if new.lost]
    wiped_out = f", with none left of {_names(gone)}" if gone else ""
    return _sentence(f"{side} lost {', and '.join(lost)}{wiped_out}")


def between_of(side: str, report: RespiteReport) -> str:
    sentences = [f"{side} had {_span(report.weeks, 'week')} to recover"] * bool(report.log)
    refits: dict[str, list[str]] = {}
    for name, design in report.refitted:
        refits.setdefault(design, []).append(name)
    sentences += [f"{_and(names)} converted to the {design}" for design, names in refits.items()]
    sentences += [f"{_names(report.joined)} joined {side}"] if report.joined else []
    return " ".join(map(_sentence, sentences))


def ending(called: str | None) -> str:
    return _sentence(f"{called} won the campaign") if called else "The campaign was drawn."
