"""The odds page, and the bounds on what it may ask."""

import pytest

import firecon


@pytest.mark.parametrize(
    "body",
    [
        {"weapons": ["301xbeam-1"]},
        {"weapons": ["200xbeam-3"], "range": 30},
        {"weapons": ["beam-1"] * 13},
        {"weapons": ["beam-1"], "target": "pyproject.toml"},
        {"weapons": ["amt"], "pds": 10**30},
        {},
    ],
)
def test_questions_are_bounded(visitor, body):
    assert visitor().call("POST", "/api/odds", 422, json=body)


def test_only_the_host_may_ask(tmp_path, visitor):
    from support.servers import Server

    with Server(tmp_path, "--public-url", "https://table.example") as server:
        visitor(server).call("POST", "/api/odds", 403, json={"weapons": ["beam-1"]})


def test_the_charts_follow_the_controls(visitor, seated):
    from playwright.sync_api import expect

    page = seated(visitor(), "/odds").page
    title, figures = page.locator("#title"), page.locator("#figures")
    expect(title).to_have_text("2 × Graser 2 at 15 mu against Furious, screen 1", timeout=20_000)
    page.click("#add")
    page.get_by_label("Weapon", exact=True).last.select_option("beam-3")
    expect(figures).to_contain_text("Kill10.3%")
    expect(page.locator("#charts svg")).to_have_count(3)
    page.get_by_text("The numbers").first.click()
    page.press("#slider", "End")
    expect(figures).to_contain_text("Mean damage0.00")
    expect(page.locator("details[open] tbody")).to_have_text("0100%100%")
    page.get_by_label("Weapon", exact=True).last.select_option("amt")
    expect(title).to_contain_text("through its 3 × PDS")
    page.locator("summary", has_text="Point defence").click()
    page.fill("#defences [name=pds]", "0")
    expect(title).not_to_contain_text("PDS")
    page.get_by_label("How many").first.fill("999")
    expect(page.locator("#fault")).to_contain_text("300 dice")
    page.select_option("#game", "galactica")
    page.fill("#squads", "2")
    expect(figures).to_contain_text("Kills a Squad")
    expect(page.locator("#notes")).to_contain_text("house values")
    page.set_viewport_size({"width": 375, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_choosing_a_target_at_the_table_shows_its_odds(visitor, seated):
    def fleet(name, y, course):
        unit = {"design": "UNSC/River", "at": [30, y], "course": course, "velocity": 0}
        return {"name": name, "units": [unit]}

    keys = {"table": [60, 60], "turns": 1, "sides": [fleet("Blue", 20, 12), fleet("Red", 30, 6)]}
    blue = visitor().create(keys, ("here", "link"))
    red = visitor().join(blue.invitation(1))
    blue.order("pass")
    red.order("pass")
    if red.state()["seat"]["to_play"]:
        red.order("pass")
    tab = seated(blue)
    assert tab.my_move() == "fire"
    odds = firecon.exact_odds(ship="UNSC/River", target="UNSC/River", range=10)
    line = tab.page.locator(".ft-odds", has_text="hull lost")
    assert f"kill {odds.kill:.1%}" in line.inner_text()
    assert f"row 1: {odds.prospect.thresholds[1]:.1%}" in line.inner_text()
    tab.page.get_by_role("button", name="Hold", exact=True).click()
    line.wait_for(state="detached")
    tab.page.click(".ft-target")
    line.wait_for()
