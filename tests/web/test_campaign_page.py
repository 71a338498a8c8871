"""A campaign through its pages, on a phone."""

import re

import pytest
from support.accessibility import serious_faults
from support.browsers import PHONE, expect, press

HULL_LOST = re.compile(r"(\d+) of \d+ hull lost")


def choose(tab, item):
    tab.my_move()
    tab.page.keyboard.press("Escape")  # the briefing
    tab.page.click("#open-menu")
    tab.page.click(item)


def leave_it_to_the_captain(tab):
    """Until the game's end."""
    page = tab.page
    choose(tab, "#open-captain")
    for box in page.locator("dialog .ticks input").all():
        box.check()
    page.click("#save-handover")
    page.wait_for_selector("body[data-over]", timeout=240_000)


@pytest.mark.slow
def test_the_second_battle_starts_with_the_first_ones_damage(visitor, seated):
    player = visitor()
    tab = seated(player, "/campaigns", **PHONE)
    page = tab.page
    press(page, "Start the campaign")
    expect(page.locator("#fleet-1")).to_contain_text("Not yet met")
    press(page, "Fight the first battle")
    leave_it_to_the_captain(tab)
    first = page.url.rpartition("/")[2]
    page.click("#campaign")

    expect(page.locator("#chapters h2")).to_have_text("Battle 1 First contact")
    assert page.get_attribute("#replay-0", "href") == f"/api/games/{first}/report"
    told = {}
    for row in page.locator("#fleets li:has(b)").all():
        lost = HULL_LOST.search(row.inner_text())
        told[row.locator("b").inner_text()] = int(lost[1]) if lost else 0
    assert serious_faults(page) == []
    press(page, "Fight the next battle")
    choose(tab, "#resign")
    expect(page.locator("dialog")).to_contain_text("takes that as a lost battle")
    page.click("#confirm-resign")
    page.click("#survivors")
    press(page, "Print with damage")
    press(page, "Cancel")  # the survivors come back
    with page.expect_download() as download:
        press(page, "Download")
    assert download.value.suggested_filename == "UNSC survivors.toml"

    second = page.url.rpartition("/")[2]
    before, after = (
        {
            ship["name"]: ship.get("hull_lost", 0)
            for side in player.call("GET", f"/api/games/{game}/survivors")["sides"]
            for ship in (side[when] or {"ships": []})["ships"]
        }
        for game, when in ((first, "fleet"), (second, "starting"))
    )
    assert before and before.keys() <= after.keys()
    for name, lost in before.items():
        assert told[name] == after[name] <= lost  # some is repaired
