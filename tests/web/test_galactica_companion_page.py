"""Galactica's companion on two phones: a dive, a shot and a pop-in, by taps."""

import pytest
from support.browsers import PHONE, expect
from support.companion_seats import code_for

pytestmark = pytest.mark.slow

RAID = """
format = 1
name = "Raid"
game = "galactica"
era = "armageddon"
turns = 2

[[sides]]
name = "Colonial"
[[sides.units]]
design = "battlestar"
at = "2115"
facing = "A"
speed = 4
aboard = [{ design = "azure" }]

[[sides]]
name = "Cylon"
death_squads = 2
units = [
  { design = "raider", at = "2113", facing = "D", speed = 15 },
  { design = "dark raider", fighters = 2, at = "2110", facing = "D", speed = 16 },
]
"""


def tap(page, *keys):
    for key in keys:
        page.wait_for_selector("body:not(.settling)")
        page.locator(f"[data-key='{key}']").tap()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def test_a_turn_with_a_dive_a_shot_and_a_pop_in(tmp_path, visitor, seated):

    host, guest = visitor(), visitor(guest=True)
    guest.call("GET", "/api/about")  # for a device, which its browser then shares
    (file := tmp_path / "raid.toml").write_text(RAID)
    fleet = seated(host, "/companion", **PHONE).page
    fleet.select_option("#game", "galactica")
    fleet.select_option("#battle", "file")
    fleet.set_input_files("#scenario-file", file)
    fleet.tap("#start")
    press(fleet, "Colonial: Play it here")
    page = f"/companion/{fleet.url.rpartition('/')[2]}"
    path = page.replace("/companion/", "/api/companions/")
    guest.call("POST", f"{path}/join", json={"token": code_for(host, path, 1)["token"]})
    fleet.tap("#begin")
    cylon = seated(guest, page, **PHONE).page

    def both_reach(when):
        for each in (fleet, cylon):
            expect(each.locator("#when")).to_have_text(f"Turn 1: {when}")

    tap(cylon, "Cy1 Death Squads more", "Cy1 Death Squads more")
    tap(cylon, "done")
    both_reach("Energy")
    fleet.locator("[data-key='energy Co1'] > summary").tap()
    tap(fleet, "reinforce")
    tap(fleet, "done")
    tap(cylon, "done")
    both_reach("Impulse 1")
    tap(cylon, "phase Cy2", "key 2", "key 1", "key 1", "key 0", "Facing 3")
    press(cylon, "Switch on")
    tap(cylon, "Cy2 ahead")
    expect(cylon.locator(".screen")).to_contain_text("Next: ahead, to 2111")
    tap(cylon, "Cy2 slip-left")
    expect(cylon.locator(".screen")).to_contain_text("to 2211")
    tap(cylon, "chart")
    press(cylon, "Go to impulse 7")
    press(cylon, "Move on")
    both_reach("Impulse 7")
    assert "2211" not in fleet.content()

    tap(cylon, "dive Cy1")
    tap(cylon, "shield 1")
    expect(fleet.locator("#latest")).to_contain_text("DEATH SQUAD")
    tap(cylon, "appear Cy2")
    expect(fleet.locator(".flown")).to_contain_text("Impulse 4: slip left, 2211, facing D")
    tap(fleet, "done")
    tap(cylon, "done")
    both_reach("Impulse 8")
    tap(fleet, "fire Co1", "target Cy2", "key 2", "arc 1")
    press(fleet, "Declare the shot")
    tap(cylon, "fire Cy2", "target Co1", "key 2")
    tap(fleet, "done")
    expect(fleet.locator("#awaited")).to_have_text("Waiting for Cylon")
    tap(cylon, "shield 1")
    expect(cylon.locator(".screen")).to_contain_text("Declared: Cy2 at Co1")
    tap(cylon, "done")
    expect(fleet.locator("#latest")).to_contain_text("fires at Co1")

    tap(fleet, "sheets", "card Co1")
    fleet.locator(".ship-sheet [data-role='shield 3']").first.tap()
    tap(fleet, "Boxes left less")
    press(fleet, "Change it")
    expect(cylon.locator("#latest")).to_contain_text("Colonial changes Co1's shield 4 from")


def test_one_phone_lies_face_up_between_the_sides(tmp_path, visitor, seated):
    (file := tmp_path / "raid.toml").write_text(RAID)
    page = seated(visitor(), "/companion", **PHONE).page

    def choose(name):
        page.wait_for_selector("body:not(.settling)")
        press(page, name)

    def reach(when):
        expect(page.locator("#when")).to_have_text(f"Turn 1: {when}")

    page.select_option("#game", "galactica")
    page.select_option("#battle", "file")
    page.set_input_files("#scenario-file", file)
    page.tap("#start")
    for side in ("Colonial", "Cylon"):
        press(page, f"{side}: Play it here")
        expect(page.get_by_role("button", name=f"{side}: Play it here")).to_be_hidden()
    page.tap("#begin")
    choose("I am Cylon")
    tap(page, "Cy1 Death Squads more", "Cy1 Death Squads more", "done")
    reach("Energy")
    for name in ("Energy done", "Pass to Colonial", "I am Colonial", "Energy done"):
        choose(name)
    expect(page.get_by_role("button", name="I am Cylon")).to_be_visible()
    tap(page, "done")
    reach("Impulse 2")
    choose("I am Cylon")
    tap(page, "fire Cy1", "target Co1", "key 2", "shield 1")
    expect(page.locator(".screen")).to_contain_text("Declared: Cy1 at Co1")
    choose("Put the phone down")
    expect(page.get_by_role("button", name="I am Colonial")).to_be_visible()
    assert "Declared" not in page.inner_text("body")
    tap(page, "done")
    reach("Impulse 3")
    expect(page.locator("#latest")).to_contain_text("fires at Co1")
    tap(page, "chart")
    choose("Go to impulse 9")
    reach("Impulse 9")
    assert "without" not in page.text_content("#log")
