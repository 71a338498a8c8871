"""The companion's set-up page and its phones, in a browser."""

import pytest
from support.accessibility import serious_faults
from support.browsers import PHONE, expect, press
from support.companion_seats import DESIGNS, NAMES, Phone, code_for, set_up, words_of
from support.servers import Server

pytestmark = pytest.mark.slow


class Player(Phone):
    """A seat's phone. The API, asked as the same device, says what its page must come to show."""

    def __init__(self, tab, path, seat):
        super().__init__(tab.player, path, seat)
        self.tab, self.page = tab, tab.page

    def catch_up(self):
        self.page.wait_for_selector(f"body[data-mark='{self.state()['mark']}']:not(.settling)")
        return self.page

    def tap(self, name):
        self.page.get_by_role("button", name=name, exact=True).tap()

    def send(self, name):
        """A tap that is an action."""
        self.catch_up()
        with self.page.expect_response("**/actions") as answer:
            self.tap(name)
        assert answer.value.ok, answer.value.text()
        self.catch_up()

    def roll(self, *faces):
        self.catch_up()
        for face in faces[:-1]:
            self.tap(str(face))
        self.send(str(faces[-1]))

    def ship(self, tag):
        return next(ship for ship in self.view()["play"]["ships"] if ship["tag"] == tag)

    def has_heard(self, text):
        """In any reply that its page was sent, or would be sent now."""
        self.catch_up()
        return any(text in reply for reply in [*self.tab.received, *self.player.heard])


def guest(visitor, server):
    player = visitor(server, guest=True)
    player.call("GET", "/api/about")  # for a device, which its browser then shares
    return player


def seat_four(server, visitor, seated):
    """The host sets up on a laptop, and each player chooses a ship on their own phone."""
    laptop = seated(visitor(server), "/companion")
    page = laptop.page
    for side in (0, 1):
        page.select_option(f"#seats-{side}", "2")
    page.select_option("#dice", "own")
    page.click("#start")
    expect(page.locator(".network")).to_contain_text("Let other devices in")
    path = f"/api/companions/{page.url.rpartition('/')[2]}"
    players = []
    for seat, (name, design) in enumerate(zip(NAMES, DESIGNS, strict=True)):
        link = page.input_value(f"#link-{seat}").removeprefix(laptop.url)
        player = Player(seated(guest(visitor, server), link, **PHONE), path, seat)
        player.page.fill("#own-name", name)
        player.tap("Take my seat")
        player.tap(f"{name}: Fleet…")
        player.page.get_by_label("Search ships").fill(design)
        player.page.locator(".pick").first.tap()
        player.page.tap("#use-ships")
        player.page.wait_for_selector("#fleet-picker", state="detached")
        players.append(player)
    page.click("#begin")
    page.wait_for_selector("body[data-mark]")
    return laptop, players


def take_aim(player, target):
    player.catch_up().tap(f"[data-key='target {target}']")
    for key in ("2", "0", "F: Fore"):
        player.tap(key)


def harm_to(player, tag):
    ship = player.ship(tag)
    return ship["hull_lost"] - sum(ship["armour"])


def test_four_phones_play_two_turns_across_a_server_kill(tmp_path, visitor, seated):
    with Server(tmp_path) as server:
        laptop, players = seat_four(server, visitor, seated)
        north, east, south, west = players

        def all_say(words):
            for player in players:
                player.send(words)

        def reveal_orders():
            all_say("Orders done")
            west.roll(6, 2)  # initiative
            all_say("All moved")

        def restart(meanwhile=lambda: None):
            server.kill()
            for player in players:
                expect(player.page.locator("#offline")).to_contain_text("Reconnecting")
            meanwhile()
            server.start()
            for player in players:
                expect(player.page.locator("#offline")).to_be_hidden()

        all_say("Ready")
        course, velocity = (north.ship("B1")[key] for key in ("course", "velocity"))
        unknowing = [south.state(), west.state()]
        north.send("P1")
        north.send("+2")
        assert [south.state(), west.state()] == unknowing
        south.send("S2")
        before = [player.state() for player in players]
        restart()
        assert [player.state() for player in players] == before
        blue, orange = '"move":"P1+2"', '"move":"S2"'
        assert [player.has_heard(blue) for player in players] == [True, True, False, False]
        assert [player.has_heard(orange) for player in players] == [False, False, True, True]
        assert not any(blue in reply or orange in reply for reply in laptop.received)
        reveal_orders()
        assert south.has_heard(blue)
        moved = south.ship("B1")
        assert (moved["course"], moved["velocity"]) == (course - 1, velocity + 2)

        # Against a screen, a 5 is 1 point, and a 6 is 2 and a re-roll.
        hit = harm_to(north, "O2") + 6
        take_aim(north, "O2")
        north.send("Fire at O2")
        north.roll(6, 5, 5, 5)
        restart(lambda: north.tap("5"))  # the re-roll waits on the phone
        expect(north.page.locator("#dice")).to_be_hidden()
        assert harm_to(west, "O2") == hit
        all_say("Done firing")

        expect(east.page.locator("#when")).to_have_text("Turn 2: Orders")
        east.catch_up().tap("#sheets")
        east.page.tap("[data-key='card O1']")
        east.tap("Hull…")
        east.send("Hull box 2")
        east.page.tap("#back")
        reveal_orders()
        before = west.view()["play"]
        take_aim(south, "B2")
        south.send("Fire at B2")
        while dice := south.view()["dice"]:
            south.roll(*[5] * dice["count"])
        assert west.view()["play"] != before
        west.catch_up().tap("#undo")
        west.send("Undo 1 step")
        assert west.view()["play"] == before
        all_say("Done firing")

        for player in players:
            expect(player.page.locator("#when")).to_have_text("Turn 3: Orders")
            assert player.ship("O1")["hull_lost"] == 2
            assert harm_to(player, "O2") == hit
            told = words_of(player.state()["log"])
            assert "East changes O1" in told
            assert "West undoes: South fires O1 at B2" in told
        north.tap("Log")
        expect(north.page.locator("#log")).to_contain_text("West undoes")
        for tab in (laptop, *(player.tab for player in players)):
            tab.page.goto("about:blank")
            tab.faults[:] = [fault for fault in tab.faults if "net::ERR_" not in fault]
    assert "Traceback" not in server.log.read_text()


def test_one_phone_is_passed_round_behind_a_curtain(server, visitor, seated):
    host = visitor()
    path = set_up(host, own_dice=True)
    link = code_for(host, path, 0, 1, 2, 3)["url"].removeprefix(server.url)
    tab = seated(guest(visitor, server), link, **PHONE)
    north, east, south, west = (Player(tab, path, seat) for seat in range(4))
    page, faults = tab.page, []
    north.tap("Take these seats")
    page.wait_for_selector(".seat")
    faults += serious_faults(page)
    host.call("POST", f"{path}/begin")
    north.tap("I am North")
    north.send("Ready")
    north.act("next")
    north.send("P1")
    north.send("Orders done")
    north.tap("Pass to East")  # a team-mate needs no curtain
    east.send("Orders done")
    expect(page.locator("#decision")).to_contain_text("P1")
    east.tap("Pass to South")
    expect(page.locator("#curtain")).to_contain_text("Blue, look away")
    assert "P1" not in page.content()
    page.reload()
    south.tap("I am South")
    south.send("Orders done")
    south.tap("Pass to West")
    west.send("Orders done")
    faults += serious_faults(page)
    west.send("App rolls the rest")
    west.send("All moved")
    west.tap("Pass to North")  # the orders are out, so none falls
    north.catch_up().get_by_role("switch", name="Own dice").tap()
    expect(page.locator("#own-dice")).not_to_be_checked()
    north.act("end")
    expect(page.locator("#ending")).to_contain_text("A draw")
    faults += serious_faults(page)
    assert faults == []

    laptop = seated(host, "/companion").page
    battle = laptop.locator(f"#list li:has(a[href$='{path.rpartition('/')[2]}'])")
    expect(battle).to_contain_text("Finished")
    page.goto("about:blank")
    battle.get_by_role("button").click()
    press(laptop, "Delete")
    expect(battle).to_have_count(0)
