"""`campaign`."""

from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Annotated, Any

import typer

from firecon.cli.options import Captains, Jobs, Rules, Seed, argument, flag, option
from firecon.cli.studies import INTERRUPTED, StudyOptions
from firecon.cli.terminal import AsJson, console, print_json, print_list, print_table, say
from firecon.files.errors import InputError

if TYPE_CHECKING:
    from firecon.battles.campaign import Campaign
    from firecon.files.campaigns.plan import Plan
    from firecon.lab.campaigns import CampaignStudy

_MEASURE = 100  # characters in a line of the story


def _list(as_json: bool) -> None:
    from firecon.files.campaigns.reading import built_in_campaigns, find_plan

    plans = {name: find_plan(path) for name, path in built_in_campaigns().items()}
    if as_json:
        facts = {"game", "sides", "description"}
        print_json(
            [{"name": n, "title": p.name, **p.model_dump(include=facts)} for n, p in plans.items()]
        )
    else:
        print_list([(name, plan.description) for name, plan in plans.items()], max(map(len, plans)))


def _tell(campaign: "Campaign", log: bool, as_json: bool) -> None:
    state, width = campaign.state, min(_MEASURE, console().width)
    if as_json:
        told = state.model_dump(mode="json", include={"victor", "seed", "chapters"})
        print_json({"name": campaign.plan.name, **told})
        return
    say(campaign.plan.name, "bold")
    for number, chapter in enumerate(state.chapters, 1):
        say(f"\n{number}. {chapter.name}", "bold")
        for paragraph in chapter.paragraphs():
            say(f"\n{fill(paragraph, width, break_on_hyphens=False)}")
        for line in chapter.log if log else []:
            say(f"  {line}", "dim")
    say(f"\n{campaign.ending()} Seed {state.seed}.", "bold")


def _figures(plan: "Plan", study: "CampaignStudy") -> dict[str, Any]:
    from firecon.lab.intervals import rate

    runs = study.victors.total()
    battles = [
        {
            "name": name,
            "fought": sum(victors.total() for victors in after.values()),
            "wins": {side: after[side].total() if side in after else 0 for side in plan.sides},
            "then_won_campaign": {
                side: after[side][side] if side in after else 0 for side in plan.sides
            },
        }
        for name, after in study.after.items()
    ]
    wins = {side: rate(study.victors[side], runs)._asdict() for side in plan.sides}
    return {"runs": runs, "wins": wins, "draws": study.victors[None], "battles": battles}


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole else "–"


def _print_figures(plan: "Plan", figures: dict[str, Any], seed: int) -> None:
    say(f"{plan.name}: {figures['runs']} times through, from seed {seed}", "bold")
    print_table(
        ["Side", ">Campaigns won", ">95% interval"],
        [
            [side, f"{won['value']:.0%}", f"{won['low']:.0%} to {won['high']:.0%}"]
            for side, won in figures["wins"].items()
        ],
    )
    say(f"{figures['draws']} drawn.\n" if figures["draws"] else "")
    rows = []
    for battle in figures["battles"]:
        rows.append([battle["name"], battle["fought"]])
        for side, wins in battle["wins"].items():
            rows[-1] += [
                _share(wins, battle["fought"]),
                _share(battle["then_won_campaign"][side], wins),
            ]
    by_side = [
        heading for side in plan.sides for heading in (f">{side} won", ">and then the campaign")
    ]
    print_table(["Battle", ">Fought", *by_side], rows)


def campaign(
    name: Annotated[
        str | None,
        argument(
            "[CAMPAIGN]",
            "A campaign file, or a built-in name. Leave it out to list the built-in campaigns.",
        ),
    ] = None,
    runs: Annotated[
        int | None, option("N", "Play it this many times, and give win rates.", "--runs", "-n")
    ] = None,
    seed: Seed = None,
    captains: Captains = "captain,captain",
    rules: Rules = None,
    jobs: Jobs = None,
    log: Annotated[bool, flag("--log", "Also print the repair rolls.")] = False,
    records: Annotated[Path | None, option("FOLDER", "A folder for each battle's record.")] = None,
    as_json: AsJson = False,
) -> None:
    """Have computer captains play a campaign. Print its story, or with -n its win rates."""
    from firecon.battles.campaign import Campaign
    from firecon.battles.captains import checked, find_captains, require_two
    from firecon.battles.dice_proof import fresh_seed
    from firecon.files.campaigns.reading import find_plan
    from firecon.files.records import Record, write_record
    from firecon.lab.campaigns import MOST_RUNS, study_campaign

    if name is None:
        _list(as_json)
        return
    if runs is not None and not 1 <= runs <= MOST_RUNS:
        raise InputError("", f"-n is from 1 to {MOST_RUNS:,}")
    if runs and (log or records):
        raise InputError("", "--log and --records are for one campaign, so they do not go with -n")
    plan, seed = find_plan(name, rules or []), fresh_seed() if seed is None else seed
    chosen = [checked(plan.game, captain) for captain in find_captains(captains)]
    require_two(chosen)
    if runs is None:
        played = Campaign(plan, seed)

        def keep(record: Record) -> None:
            if records:
                write_record(records / f"battle-{len(played.state.chapters) + 1}.json", record)

        played.play(chosen, keep)
        _tell(played, log, as_json)
        return
    try:
        with StudyOptions(jobs=jobs).at_work(runs, seed) as (workers, report):
            study = study_campaign(plan, range(seed, seed + runs), chosen, workers, report)
    except KeyboardInterrupt:
        raise typer.Exit(INTERRUPTED) from None
    figures = _figures(plan, study)
    if as_json:
        print_json({"name": plan.name, "seed": seed, **figures})
    else:
        _print_figures(plan, figures, seed)
