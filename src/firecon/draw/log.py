"""The log of a battle, told from its events."""

from firecon.core.journal import NOBODY
from firecon.draw.games import game_drawing
from firecon.draw.story import Line, Step, line
from firecon.files.errors import InputError
from firecon.files.records import Record

__all__ = ["Line", "battle_log", "battle_steps"]


def battle_steps(record: Record, audience: int = NOBODY, source: str = "record") -> list[Step]:
    """The battle as the audience saw it. `source` names the record in errors."""
    narrator = game_drawing(record.game, source).narrator()
    for number, event in enumerate(record.seen_by(audience), 1):
        try:
            narrator.hear(event)
        except (LookupError, ValueError, OverflowError) as error:
            # Reading a record checks the shape of its events, but not what they refer to.
            reason = "refers to something that is not in this battle, or has an impossible value"
            place = f"events: number {number} ({event['kind']})"
            raise InputError(source, f"{place} {reason}") from error
    steps = narrator.steps
    if not steps:
        raise InputError(source, "events: there are none to tell")
    if record.result is None:
        steps[-1].lines.append(line(1, "quiet", None, "", "The battle is not over."))
    return steps


def battle_log(record: Record, audience: int = NOBODY, source: str = "record") -> list[Line]:
    """Every line of the log, in order. `NOBODY` as the audience hides nothing."""
    return [told for step in battle_steps(record, audience, source) for told in step.lines]
