"""Full Thrust's screens in the companion, by taps on a phone."""

import pytest
from support.browsers import PHONE, expect
from support.companion_seats import Phone, code_for, fleet_of, words_of

COUNT_TAPS = """
window.taps = [];
addEventListener("click", ({ target }) => target.closest(".number-keys") || taps.push(1), true);
"""


@pytest.fixture
def table(visitor, seated):
    """Blue has a page, and Orange talks to the API. Both have real dice."""
    blue, orange = fleet_of("NAC/Vandenburg", "UNSC/Lake"), fleet_of("ESU/Tibet", "ESU/Beijing/E")
    return sit_down(visitor, seated, blue, orange)


def sit_down(visitor, seated, *fleets):
    host, guest = visitor(), visitor(guest=True)
    seats = [{"side": side, "fleet": fleet} for side, fleet in enumerate(fleets)]
    made = host.call("POST", "/api/companions", json={"seats": seats, "own_dice": True})["id"]
    path = f"/api/companions/{made}"
    host.call("POST", f"{path}/take", json={"seats": [0]})
    guest.call("POST", f"{path}/join", json={"token": code_for(host, path, 1)["token"]})
    host.call("POST", f"{path}/begin")
    blue, orange = Phone(host, path, 0), Phone(guest, path, 1)
    blue.act("next")
    return seated(host, path=f"/companion/{made}", **PHONE).page, blue, orange


def tap(page, *keys):
    for key in keys:
        page.locator(f'[data-key="{key}"]').last.tap()


def go_on_to(phase, page, blue, orange):
    while (view := blue.view())["play"]["phase"] != phase:
        if view["dice"]:
            blue.act("roll")
        else:
            [blue, orange][view["play"]["awaited"][0]].act("done")
    expect(page.locator("#when")).to_have_text(view["when"])


def test_a_shot_takes_four_taps_and_a_range(table):
    page, blue, _ = table
    go_on_to("fire", *table)
    page.evaluate(COUNT_TAPS)
    tap(page, "firer B1", "target O2", "key 2", "key 9", "key .", "key 5", "arc F")
    expect(page.locator(".odds b")).to_have_text("Beam 3")  # a Beam 2 reaches 24 mu
    expect(page.locator(".odds")).to_be_in_viewport()
    tap(page, "fire")
    expect(page.locator("#dice")).to_contain_text("roll 1 die")
    assert page.evaluate("taps.length") == 4

    tap(page, "cancel", "dust", "fire")
    expect(page.locator("#dice")).to_contain_text("dust")
    tap(page, "cancel", "dust", "fire", "die 1")  # a cancelled shot is still filled in
    expect(page.locator(".prompt")).to_contain_text("B1 fired last")
    assert "29.5 mu, arc F" in words_of(blue.state()["log"])


@pytest.mark.slow
def test_an_order_is_tapped_out_and_its_move_is_ticked_off(table):
    page, blue, orange = table
    tap(page, "turn -2", "change 4")
    expect(page.locator(".open .order")).to_have_text("P2+4")
    expect(page.locator('[data-key="change 5"]')).to_be_disabled()  # it has thrust 6
    assert orange.view()["play"]["ships"][0]["order"] is None

    go_on_to("move", *table)
    assert blue.view()["play"]["ships"][0]["order"]["legs"] == [[-1, 7], [-2, 7]]
    moved = page.locator('[data-key="moved B1"]')
    expect(moved).to_contain_text("Turn 1 point to port, to course 1")
    tap(page, "next")
    page.reload()
    expect(moved).to_be_checked()
    expect(page.locator("#next")).to_have_text("B2 moved")


@pytest.mark.slow
def test_an_amt_is_launched_and_measured(table):
    page, blue, _ = table
    go_on_to("launch", *table)
    tap(page, "rack B2 2")
    page.tap("#confirm")
    expect(page.locator(".screen")).to_contain_text("M1 AMT")
    go_on_to("attacks", *table)
    tap(page, "M1 O1")
    page.keyboard.type("1,5")
    page.keyboard.press("Enter")
    expect(page.locator(".open .order")).to_have_text("O1 at 1.5")
    assert blue.view()["play"]["markers"][0]["near"] == [{"unit": "O1", "range": 1.5}]


def continuum_ship(name, *systems):
    keys = {"name": name, "edition": "continuum", "mass": 160, "hull": 40, "thrust": 4}
    systems = [{"kind": "fire_control", "count": 3}, *systems]
    return {"kind": "design", "keys": keys | {"systems": systems}}


@pytest.mark.slow
def test_continuums_systems_are_plotted_measured_and_fired(visitor, seated):
    turret = {"kind": "turret", "mass": 2, "arcs": ["F", "FS"]}
    emp = {"kind": "emp", "class": 2, "arcs": ["FP", "F", "FS"], "turret": 1}
    others = [
        {"kind": "short_spinal_beam"},
        {"kind": "area_screen"},
        {"kind": "rocket_pod", "arcs": ["FP", "F", "FS"]},
    ]
    fleets = continuum_ship("Heron", turret, emp, *others), continuum_ship("Pike")
    table = page, blue, _ = sit_down(visitor, seated, *fleets)

    def play():
        return blue.view()["play"]

    slot = play()["choices"]["orders"][0]["instructions"][0]["options"][0]["text"]
    tap(page, f"slot {slot}", slot)
    expect(page.locator(".open .order")).to_have_text(slot)
    go_on_to("launch", *table)
    tap(page, f"rack B1 {play()['choices']['launch'][0]['system']}")
    page.get_by_role("dialog").get_by_role("button", name="O1").tap()
    tap(page, "key 5")
    page.get_by_role("button", name="Launch", exact=True).tap()
    expect(page.locator("#dice")).to_contain_text("rockets at O1")
    go_on_to("circles", *table)
    tap(page, "B1 O1")
    expect(page.locator('[data-key="B1 O1"]')).to_have_attribute("aria-pressed", "true")
    go_on_to("fire", *table)
    tap(page, "key 4", "arc FS")
    expect(page.locator(".odds b")).to_contain_text("EMP")
    tap(page, "fire", "die 4", "die 3")
    expect(page.locator(".prompt")).to_contain_text("B1 fired last")
    tap(page, "firer B1", f"strip {play()['choices']['fire'][0]['strips'][0]['system']}")
    tap(page, "B1 O1", "key 4")
    page.get_by_role("button", name="OK").tap()
    tap(page, "fire")
    expect(page.locator("#dice")).to_contain_text("at O1")
    while blue.view()["dice"]:
        blue.act("dice", faces=[1] * blue.view()["dice"]["count"])
    go_on_to("emp", *table)
    test = play()["choices"]["decide"][0]["slots"][0]["options"][0]["text"]
    tap(page, f"slot {test}", test)
    expect(page.locator(".screen .chosen")).to_have_count(1)
    tap(page, "done")
    expect(page.locator("#dice")).to_contain_text("EMP test")


def test_a_tap_on_a_sheet_changes_it(table):
    page, _, orange = table
    tap(page, "sheets", "card O1")
    page.locator('[data-role="hull"][data-index="2"]').tap()
    box = page.get_by_label("Hull box 3", exact=True)
    assert min(box.bounding_box()[edge] for edge in ("width", "height")) >= 44
    box.tap()
    expect(page.locator('[data-role="hull"][data-state="new"]')).to_have_count(3)
    system = page.locator('[data-role="system"][data-index="0"]')
    system.tap()
    page.get_by_role("button", name="Lost", exact=True).tap()
    expect(system).to_have_attribute("data-state", "lost")
    tap(page, "motion", "Course 5", "key 7")
    page.get_by_role("button", name="Set O1").tap()
    expect(page.locator('[data-key="motion"]')).to_contain_text("Course 5, velocity 7")
    ship = orange.view()["play"]["ships"][2]
    assert (ship["hull_lost"], ship["status"][0], ship["velocity"]) == (3, "lost", 7)
