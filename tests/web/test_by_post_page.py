"""Playing by post in Chromium: names, messages, "your move" and catching up."""

import json
import re

import pytest
from support.browsers import expect, press
from support.scenarios import open_keys, open_table
from support.servers import SKIRMISH

import firecon
from firecon.core.journal import side_only
from firecon.draw.log import battle_steps
from firecon.draw.report import step_data

pytestmark = pytest.mark.slow

QUICK = open_keys("quick-battle")
HOSTILE = "<img src=x onerror=alert(1)>"
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
# Headless Chromium shows no notifications.
NOTIFICATIONS = """window.told = [];
window.Notification = class {
  static permission = "default";
  static async requestPermission() { return (this.permission = "granted") }
  constructor() { throw new TypeError("as on Android") }
};
ServiceWorkerRegistration.prototype.showNotification = async function (title, { body }) {
  if (this.active) told.push(`${title}: ${body}`);
}"""
# Those of the steps that are played, and not merely shown.
CAPTIONS = """window.captions = [];
new MutationObserver(() => {
  const text = (id) => document.getElementById(id)?.textContent;
  if (text("now") === "Skip") captions.push(text("caption"));
}).observe(document, { childList: true, subtree: true })"""


def pair(visitor, scenario):
    host = visitor().create(scenario, ("here", "link"))
    return host, visitor(guest=True).join(host.invitation(1))


def play_until(players, turn):
    while (summary := players[0].state(10**6)["summary"])["turn"] < turn and not summary["result"]:
        player = players[[seat["owes"] for seat in summary["seats"]].index(True)]
        player.order(player.suggestion())


def icon(page):
    return expect(page.locator("link[rel=icon]"))


def test_two_people_name_themselves_talk_and_find_their_game_again(visitor, seated):
    laptop = seated(visitor().create(QUICK, ("here", "link")))
    host, game = laptop.page, laptop.player.game
    link = host.input_value("#invitation")
    host.get_by_label("Your name").fill(HOSTILE)
    host.keyboard.press("Tab")
    expect(host.locator("#score")).to_contain_text(HOSTILE)

    second = laptop.context.new_page()
    second.goto(host.url)
    expect(second.locator("#invitation")).to_have_value(link)
    press(second, "Make a new link…")
    press(second, "Keep the old link")
    second.close()

    phone = seated(visitor(guest=True), link.removeprefix(laptop.url))
    guest = phone.page
    expect(guest.locator("#battle")).to_have_text(
        f"Quick battle: you play Cylon against {HOSTILE}."
    )
    guest.get_by_label("Your name").fill("South")
    guest.keyboard.press("Enter")
    expect(guest.locator("#status")).to_contain_text(f"Waiting for {HOSTILE} (Colonial)")
    guest.click("#open-messages")
    guest.get_by_label("Your message").fill(HOSTILE)
    guest.keyboard.press("Enter")
    expect(host.locator("#new-messages")).to_contain_text("1 new message from South")
    press(host, "Read")
    expect(host.locator("#messages .words")).to_have_text([HOSTILE])
    expect(host.locator("#new-messages")).to_have_count(0)

    guest.goto("about:blank")
    host.get_by_label("Your message").fill("Hello")
    press(host, "Send")
    phone.visit("/")
    expect(guest.locator("#playing a")).to_have_count(1)
    expect(guest.locator("#playing a")).to_contain_text("Cylon (South, you)")
    expect(guest.locator("#playing .unread")).to_have_text("1 new message")
    expect(guest.locator("#playing button")).to_have_count(0)
    guest.get_by_label("Your name").fill("West")
    guest.keyboard.press("Tab")
    expect(host.locator("#score")).to_contain_text("West")
    guest.goto(link)
    guest.wait_for_url(f"**/game/{game}")


def test_the_hosts_list_on_another_device_says_whose_seats_they_are(visitor, seated):
    host, _ = pair(visitor, QUICK)
    row = seated(visitor(), "/").page.locator(f"#open-{host.game}")
    expect(row).to_contain_text("Colonial (host) v Cylon (guest)")
    expect(row).to_contain_text(re.compile(r"\d \w+ 20\d\d"))


def test_a_move_shows_in_the_icon_and_is_notified_once_to_a_hidden_page(visitor, seated):
    host, guest = pair(visitor, QUICK)
    tab = seated(guest, "/join")
    tab.context.add_init_script(NOTIFICATIONS)
    page = tab.visit("/").page
    expect(page.locator("#playing a")).to_contain_text("Colonial to move")
    assert page.evaluate("Notification.permission") == "default"
    page.get_by_label("Notify me").check()
    icon(page).to_have_attribute("href", re.compile(r"/icon\.svg"))
    host.order("pass")
    page.evaluate(HIDE, True)
    icon(page).to_have_attribute("href", re.compile("icon-move"))
    guest.at_seat("PUT", "name", json={"name": "South"})
    page.evaluate(HIDE, True)
    expect(page.locator("#playing a")).to_contain_text("South")
    page.wait_for_function("() => told.length")
    assert page.evaluate("told") == ["Your move: Quick battle against Colonial, turn 1"]

    tab.visit().my_move()
    page.evaluate("Notification.requestPermission()")  # the stand-in forgets
    icon(page).to_have_attribute("href", re.compile("icon-move"))
    tab.commit()
    icon(page).to_have_attribute("href", re.compile(r"/icon\.svg"))
    host.order("pass")
    tab.my_move()
    page.evaluate(HIDE, True)
    assert page.evaluate("told") == []  # that move was seen
    guest.order("pass")
    host.order("pass")
    page.wait_for_function("() => told.length")
    assert page.evaluate("told") == ["Your move: Quick battle against Colonial, turn 3"]
    guest.order("pass")
    host.at_seat("POST", "take-back", json={"ticket": host.state()["seat"]["ticket"]})
    page.evaluate(HIDE, True)
    page.wait_for_function("() => told.at(-1).startsWith('A take-back needs your answer')")


@pytest.mark.parametrize("closed", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_coming_back_plays_the_movement_that_grew_out_of_the_last_step(visitor, seated, closed):
    host, guest = pair(visitor, SKIRMISH)
    tab = seated(host, reduced_motion="no-preference")
    tab.my_move()
    tab.commit()
    page = tab.page
    if closed:
        page.goto("about:blank")
        guest.order("pass")
        tab.context.add_init_script(CAPTIONS)
        tab.visit()
    else:
        page.evaluate(HIDE, True)
        guest.order("pass")
        tab.my_move()  # it has played to nobody
        page.evaluate(CAPTIONS)
        page.evaluate(HIDE, False)
    expect(page.locator("#catch-up")).to_contain_text("Neither side took damage")
    tab.my_move()
    assert re.fullmatch(r"Turn 1\b.* Movement", page.evaluate("captions[0]"))
    press(page, "Dismiss the summary")
    expect(page.locator("#catch-up")).to_have_count(0)
    tab.visit().my_move()
    expect(page.locator("#catch-up")).to_have_count(0)


def test_a_hidden_page_sums_up_what_it_missed_and_steps_through_it(visitor, seated):
    host, guest = players = pair(visitor, QUICK)
    play_until(players, 2)
    tab = seated(host)
    tab.my_move()
    tab.page.evaluate(HIDE, True)
    play_until(players, 5)
    guest.at_seat("POST", "resignation")
    tab.page.evaluate(HIDE, False)

    events = [event for _, event in host.call("GET", f"/api/games/{host.game}/record")["events"]]
    start = next(n for n, event in enumerate(events) if event.get("turn") == 2)
    summary = tab.page.locator("#catch-up")
    expect(summary).to_contain_text("turns 2 to 5")
    expected = galactica_losses(events[:1] + events[start:])
    for name, losses in zip(["Colonial", "Cylon"], expected, strict=True):
        if losses["damage"]:
            expect(summary).to_contain_text(f"{name} took {losses['damage']} damage")
    press(tab.page, "Step through it")
    expect(tab.page.locator("#caption")).to_have_text(re.compile("Turn 2.*Colonial movement"))
    step = int(tab.page.input_value("#scrubber"))
    press(tab.page, "Step on")
    expect(tab.page.locator("#scrubber")).to_have_value(f"{step + 1}")


def no_losses():
    return [{"damage": 0, "fighters": 0, "units": []} for _ in range(2)]


def thrust_losses(events):
    losses, ships, groups = no_losses(), events[0]["ships"], events[0]["groups"]
    hull_lost = [0] * len(ships)
    for event in events:
        if event["kind"] == "fighters_lost":
            losses[groups[event["group"]]["side"]]["fighters"] += event["lost"]
        elif event["kind"] == "damage":
            hull = event["hull_lost"] - hull_lost[event["ship"]]
            hull_lost[event["ship"]] += hull
            losses[ships[event["ship"]]["side"]]["damage"] += event["armour"] + hull
        elif event["kind"] == "fate" and event["fate"] in ("hulk", "destroyed"):
            ship = ships[event["ship"]]
            losses[ship["side"]]["units"].append(f"{ship['tag']} {ship['name']}")
    return losses


def galactica_losses(events):
    losses, cards = no_losses(), [*events[0]["units"]]
    for event in events:
        cards += [event["card"]] if event.get("card") else []
        kind = event["kind"]
        if kind in ("attack", "ram"):
            losses[cards[event["target"]]["side"]]["damage"] += event["hits"]
        elif "unit" in event:
            card = cards[event["unit"]]
            own = losses[card["side"]]
            if kind in ("volley", "flight_hit"):
                own["damage"] += event["damage"]
            aboard = [hit for hit in event.get("hits", []) if hit["flight"] is not None]
            own["fighters"] += event.get("killed", 0) + len(aboard) + (kind == "dive")
            if "destroyed" in (kind, event.get("fate")):
                own["units"].append(f"{card['tag']} {card['name']}")
    return losses


@pytest.mark.parametrize(
    "name", ["carrier-strike", "death-squad-run", "fighter-duel", "quick-battle"]
)
def test_the_losses_in_a_summary_are_those_of_the_events_that_its_side_saw(visitor, seated, name):
    record = firecon.fight(open_table(name), seed=1)
    steps = json.dumps([step_data(step) for step in battle_steps(record, side_only(0))])
    add_up = """async ([game, steps]) => {
      const { lossesIn } = await import("/static/web/assets/pages/game/losses.js");
      return lossesIn(game, JSON.parse(steps));
    }"""
    found = seated(visitor(), "/join").page.evaluate(add_up, [record.game, steps])
    count = thrust_losses if record.game == "full-thrust" else galactica_losses
    expected = count(list(record.seen_by(side_only(0))))
    for losses in (*found, *expected):
        losses["units"] = sorted(set(losses["units"]))
    assert any(losses["damage"] for losses in expected)
    assert found == expected
