"""A battle's report: one HTML file that replays it."""

from typing import Any

from firecon.core.journal import REFEREE, side_only
from firecon.draw.games import game_drawing
from firecon.draw.inline import asset, hash_source, linked_script, rendered
from firecon.draw.log import battle_steps, take_backs_told
from firecon.draw.story import Line, Step, Throw
from firecon.files.records import Record

_STYLES = ("assets/theme.css", "assets/report.css", "assets/cards.css", "assets/rules.css")


def report_page(record: Record, audience: int, source: str = "record") -> str:
    """A page that needs no other file and no network. `source` names the record in errors.

    For one side as the audience, it holds only what that side saw.
    """
    game = game_drawing(record.game, source)
    names = {side_only(side): f"As {name} saw it" for side, name in enumerate(record.sides)}
    if audience == REFEREE:
        names = {REFEREE: "Everything", **(names if game.secrets else {})}
    else:
        names = {audience: names[audience]}
    views = [
        {"name": name, "steps": [step_data(step) for step in battle_steps(record, viewer, source)]}
        for viewer, name in names.items()
    ]
    script = linked_script(game.script)
    styles = "".join(map(asset, (*_STYLES, *game.styles)))
    return rendered(
        "assets/report.html",
        record=record,
        verdict=_verdict(record) + take_backs_told(record),
        credit=game.credit(record.seen_by(audience)[0]),
        seed=record.last_seed() if audience == REFEREE else None,  # it would give away secrets
        one_side=audience != REFEREE,
        views=views,
        rules=_cited_rules(views),
        script=script,
        styles=styles,
        policy=(
            f"default-src 'none'; script-src {hash_source(script)}; "
            f"style-src {hash_source(styles)}; img-src data:; base-uri 'none'; form-action 'none'"
        ),
    )


def _cited_rules(views: list[dict[str, Any]]) -> dict[str, dict[str, str]]:
    """The passages that the log cites, and those that they cite."""
    from firecon.draw.manual.pages import RULE_ID
    from firecon.draw.manual.rules import rules

    stated = rules()
    lines = (line for view in views for step in view["steps"] for line in step["lines"])
    cited = {line["rule"] for line in lines} & stated.keys()
    cited |= {other for id in cited for other in RULE_ID.findall(stated[id].html())}
    return {id: {"title": stated[id].title, "html": stated[id].html()} for id in sorted(cited)}


def _verdict(record: Record) -> str:
    if record.result is None:
        return "Unfinished"
    winner = record.result["winner"]
    grade = record.events[-1][1].get("grade") if record.resigned is None else None
    victory = f" a {grade} victory" if grade else ""
    verdict = "A draw" if winner is None else f"{winner} won{victory}"
    how = "" if record.resigned is None else " by resignation"
    when = f"on turn {turns}" if (turns := record.result["turns"]) else "before turn 1"
    return f"{verdict}{how} {when}"


def step_data(step: Step) -> dict[str, Any]:
    """See `Step` in assets/types.js."""
    lines = [_line_data(line, step.note_numbers) for line in step.lines]
    data = {"turn": step.turn, "title": step.title, "lines": lines, "scene": step.scene}
    return data | _given(notes=step.new_notes)


def _line_data(line: Line, numbers: dict[str, int]) -> dict[str, Any]:
    parts = [p if isinstance(p, str) else _throw_data(p) for p in line.parts]
    data: dict[str, Any] = {
        "parts": parts,
        "rule": line.rule,
        "depth": line.depth,
        "side": line.side,
        "style": line.style,
    }
    if line.why:
        data["why"] = [numbers[note] for note in line.why]
    return data


def _throw_data(thrown: Throw) -> dict[str, Any]:
    data = {"faces": thrown.faces, "marked": thrown.marked}
    return data | _given(needs=thrown.needs, scores=thrown.scores)


def _given(**fields: object) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}
