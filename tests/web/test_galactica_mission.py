"""A Galactica scenario at the table: its goals, waves, rescue, pauses and ending."""

import pytest
from support.browsers import expect, press
from support.galactica_page import commit_by, control, ordered
from support.scenarios import open_keys

PHONE = {"size": (390, 844), "has_touch": True, "is_mobile": True}


def stand_by(player):
    """Answers over the API until the other side is asked."""
    while player.state(10**6)["seat"]["to_play"]:
        player.order("pace run")


def two_players(visitor, keys):
    host = visitor().create(keys, ("here", "link"))
    return host, visitor().join(host.invitation(1))


def go_on_against(tab, enemy, key):
    """Presses a button that commits, and gives the next decision."""
    commit_by(tab, key)
    stand_by(enemy)
    return tab.my_move()


def names(tab):
    return tab.page.locator("#table .place-name")


@pytest.mark.slow
def test_a_captive_is_hidden_by_a_tap_found_and_brought_home(visitor, seated):
    host, guest = two_players(visitor, open_keys("rescue-mission"))
    cylon = seated(guest, **PHONE)
    assert cylon.my_move() == "deploy"
    ordered(cylon, r"^Cy2 squads 3; hide at \d{4}$")
    control(cylon, "hide at 1413").tap()
    ordered(cylon, "hide at 1413$")
    expect(cylon.page.locator("#table g.search").last).to_have_class("search held")
    cylon.page.locator("#table g.search polygon").first.tap(force=True)
    ordered(cylon, "hide at 0904$")
    expect(names(cylon)).to_have_text(
        [
            "Starbuck (secret)",
            "Starbuck?",
            "Turn 2: Cy2",
            "Colonial: the beacon",
            "Cylon: the beacon",
        ]
    )
    cylon.commit()

    colonial = seated(host)
    page = colonial.page
    expect(page.locator("#briefing")).to_contain_text("Find Starbuck, and keep the beacon.")
    expect(page.locator("#briefing")).to_contain_text("once it leaves by the west edge")
    press(page, "Close")
    expect(page.locator("#caption")).to_contain_text("Turn 1 of 4")
    expect(names(colonial).first).to_have_text("Starbuck?")
    assert "captive_at" not in "".join(colonial.received)
    expect(control(colonial, "unit Co4")).to_contain_text("Guarding Co1 Galactica within 6")
    control(colonial, "unit Co3").click()
    control(colonial, "Helm").select_option("Go to")
    control(colonial, "Search 0904").click()
    ordered(colonial, "^Co3 go to 0904$")
    assert go_on_against(colonial, guest, "pace watch") == "rebrief"
    expect(page.locator(".question")).to_contain_text("Co3 Apollo found Starbuck")
    page.reload()
    expect(page.locator(".question")).to_contain_text("Co3 Apollo found Starbuck")
    expect(page.locator(".callout")).to_contain_text("Apollo finds Starbuck")
    control(colonial, "make for the safe edge").click()
    ordered(colonial, "^Co3 leave by west$")
    while go_on_against(colonial, guest, "pace run"):
        assert "found" not in page.inner_text(".question")
    expect(page.locator("#notice")).to_contain_text("Starbuck found by Apollo and brought off")
    expect(page.locator("#notice")).to_contain_text("The score did not decide who won")
    expect(page.locator("#notice .final")).to_have_count(0)


def test_flights_are_told_to_guard_rearm_and_return(visitor, seated):
    keys = open_keys("rescue-mission")
    keys["sides"][0]["units"][0]["speed"], keys["sides"][0]["units"][2]["speed"] = 6, 3
    host, guest = two_players(visitor, keys)
    guest.order("Cy2 squads 3; hide at 0904")
    tab = seated(host)
    press(tab.page, "Close")
    control(tab, "launch when ready").click()
    control(tab, "unit Co4").click()
    control(tab, "Guard within less").click()
    control(tab, "Bay").select_option("Launch and rearm")
    ordered(tab, "^Co2 launch and rearm; Co4 guard Co1 within 5; Co4 launch and rearm$")
    control(tab, "Helm").select_option("Return to")
    slow = "Cannot land on Co1, as it is at speed 6, and the flight at only 3"
    expect(control(tab, "unit Co4")).to_contain_text(slow)


@pytest.mark.slow
def test_a_pop_in_by_hand_takes_four_decisions_of_a_tap_each(visitor, seated):
    apollo = {"design": "scarlet", "fighters": 1, "qse": True, "may_start_phased": True}
    apollo |= {"name": "Apollo", "at": "1012", "speed": 0}
    prey = {"design": "basestar", "at": "1010", "speed": 0, "orders": "hold fire"}
    sides = [{"name": "Colonial", "units": [apollo]}, {"name": "Cylon", "units": [prey]}]
    host, guest = two_players(visitor, {"game": "galactica", "turns": 2, "sides": sides})
    host.order("Co1 start phased")
    tab = seated(host, **PHONE)
    assert tab.my_move() == "energy"
    assert go_on_against(tab, guest, "pace qse") == "cloak"
    assert go_on_against(tab, guest, "switch Co1") == "fire"
    expect(tab.page.locator(".question")).to_contain_text("Co1 Apollo will fire at Cy1")
    assert go_on_against(tab, guest, "pace qse") == "cloak"
    expect(tab.page.locator(".callout .die")).to_have_count(1)
    expect(control(tab, "switch Co1")).to_have_text("Co1 Apollo: phase now")
    assert go_on_against(tab, guest, "switch Co1") != "cloak"
    expect(control(tab, "unit Co1")).to_contain_text("phased")
    expect(tab.page.locator(".callout")).to_have_count(0)


def test_the_quick_games_caption_names_the_phase_being_decided(visitor, seated):
    units = [[{"design": "battlestar", "at": at}] for at in ("0505", "0506")]
    sides = [{"name": name, "units": own} for name, own in zip("AB", units, strict=True)]
    host, guest = two_players(visitor, {"game": "galactica-quick", "turns": 2, "sides": sides})
    tab = seated(host)
    for decision, phase in [("move", "movement"), ("attack", "attacks")]:
        while not host.state()["seat"]["to_play"]:
            guest.order("pass")
        assert tab.my_move() == decision
        expect(tab.page.locator("#caption")).to_have_text(f"Turn 1 of 2 A {phase}")
        tab.commit()


def test_a_unit_whose_errand_is_over_gets_its_next_by_one_tap(visitor, seated):
    units = [
        {"design": "scarlet", "fighters": 1, "at": "1010", "orders": "go to 1009"},
        {"design": "civilian", "name": "Gemini", "at": "0110", "facing": "F", "speed": 6},
        {"design": "gunstar", "at": "0815", "orders": "escort Gemini"},
        {"design": "azure", "at": "0520", "orders": "pursue Scout"},
    ]
    units[1]["orders"] = "leave by west"
    rescue = {"what": "rescued", "of": "Co1", "places": ["1009", "3020"], "radius": 1}
    scout = {"design": "raider", "name": "Scout", "at": "4210", "orders": "leave by east"}
    sides = [
        {"name": "Colonial", "units": units, "safe_edge": "west", "goals": [rescue]},
        {"name": "Cylon", "units": [{"design": "basestar", "at": "4028", "speed": 0}, scout]},
    ]
    host, guest = two_players(visitor, {"game": "galactica", "turns": 2, "sides": sides})
    guest.order("hide at 3020")
    host.order("pace run")
    guest.order("pace run")
    tab = seated(host, **PHONE)
    assert tab.my_move() == "energy"
    expect(control(tab, "unit Co3")).to_contain_text("Co2 has got through")
    control(tab, "search 3020").tap()
    ordered(tab, "^Co1 go to 3020")
    control(tab, "make for the safe edge").tap()
    ordered(tab, "Co3 leave by west")
    control(tab, "new prey").tap()
    ordered(tab, "Co4 pursue Cy1")
