"""The manual in the app, and the log's notes and rules on the game page."""

import pytest
from support.browsers import expect, press

# Four ships a side that cannot move or sink one another, so the first turn has many shots.
HULK = {"mass": 80, "hull": 40, "thrust": 0}
HULK["systems"] = [{"kind": "beam", "class": 1}, {"kind": "fire_control"}]
RANGE = {
    "designs": {"Hulk": HULK},
    "sides": [
        {"name": name, "units": [{"design": "Hulk", "at": [30 + x, y]} for x in range(4)]}
        | {"velocity": 0}
        for name, y in (("Blue", 20), ("Red", 26))
    ],
}


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/manual", 200, 'href="/manual/rules/galactica-quick"'),
        ("/manual/rules/full-thrust", 200, 'id="thresholds-and-repairs"'),
        ("/manual/Rules/Full-Thrust.md", 200, 'id="FT-THR-1"'),
        ("/manual/rule/ft-thr-1", 200, "5+ after the second"),
        ("/manual/table.png", 200, "PNG"),
        ("/manual/rules/galactica.toml", 200, "flight_table"),
        ("/manual/rule/<b>", 404, "no rule &lt;b&gt;"),
        ("/manual/..%2FREADME", 404, "no page"),
    ],
)
def test_a_guest_reads_the_manual(visitor, path, status, words):
    assert words in visitor(guest=True).call("GET", path, status)


def test_a_line_stays_open_and_a_rule_leaves_the_draft_alone(visitor, seated):
    player = visitor().create(RANGE)
    while (state := player.my_move())["summary"]["decision"] != "fire":
        player.order(player.suggestion(), state["seat"]["ticket"])
    player.order(player.suggestion())
    tab = seated(player)
    page = tab.page
    assert tab.my_move() == "fire"
    shot = page.locator("#log .line", has=page.locator(".scored")).first
    shot.locator(".text").press("Enter")
    expect(shot.locator(".why")).to_contain_text("At a range of")

    page.fill("#order-text", "B1 fire 99 at R1")
    page.click("#refusal .rule")
    expect(page.locator("dialog .standing").first).to_be_visible()
    page.keyboard.press("Escape")
    shot.locator(".rule").click()
    expect(page.locator("dialog")).to_contain_text("Published")
    press(page, "Close")
    assert page.input_value("#order-text") == "B1 fire 99 at R1"

    lines = page.locator("#log .line").count()
    shot.locator(".text").focus()
    player.order(player.suggestion())
    expect(page.locator("#log .line")).not_to_have_count(lines)
    expect(shot.locator(".why")).to_contain_text("At a range of")
    expect(shot.locator(".text")).to_be_focused()
