"""Take-backs, retries and rematches in browsers."""

import re

import pytest
from support.browsers import expect, press
from support.scenarios import open_keys
from support.servers import SKIRMISH

pytestmark = pytest.mark.slow


def choose(page, name):
    """From the header's menu, whether or not that is folded."""
    expect(page.locator(name)).to_be_enabled()
    page.locator(name).dispatch_event("click")


def plot(tab, text):
    assert tab.my_move() == "plot"
    tab.page.fill("#order-text", text)
    tab.commit()


def test_a_take_back_between_two_browsers_with_a_spectator(visitor, seated):
    player = visitor().create(SKIRMISH, ("here", "link"))
    host, guest = seated(player), seated(visitor(guest=True).join(player.invitation(1)))
    spectator = seated(visitor(guest=True), f"/game/{player.game}")
    plot(host, "U1 +1")
    plot(guest, "N1 +2")
    expect(spectator.page.locator("#log")).to_contain_text("Movement")

    choose(host.page, "#take-back")
    expect(guest.visit("/").page.locator("#playing .yours")).to_contain_text("needs your answer")
    press(guest.visit().page, "Decline")
    expect(host.page.locator("#take-back-request")).to_contain_text("NSL declined")
    choose(host.page, "#take-back")
    expect(guest.page.locator("#take-back-request")).to_contain_text("UNSC asks")
    press(host.page, "Withdraw")
    expect(guest.page.locator("#take-back-request")).to_be_hidden()
    choose(host.page, "#take-back")
    press(guest.page, "Accept")

    for tab in (host, guest, spectator):
        expect(tab.page.locator("#log")).to_contain_text("UNSC took back a move")
        expect(tab.page.locator("#log")).not_to_contain_text("Movement")
        expect(tab.page.locator("#dice-key")).to_contain_text("1 take-back")
    expect(host.page.locator("#order-text")).to_have_value("U1 +1")
    expect(guest.page.locator("#order-text")).to_have_value("N1 +2")
    plot(host, "U1 +3")
    guest.commit()
    expect(spectator.page.locator("#log")).to_contain_text("Movement")

    player.at_seat("POST", "resignation")
    guest.page.click("#rematch")
    press(guest.page, "Swap sides")
    expect(guest.page.locator("#rematch-offer")).to_contain_text("when the player of NSL opens it")
    press(host.page, "Open it")
    expect(host.page).to_have_url(guest.page.url)
    assert (host.my_move(), guest.my_move()) == ("plot", "plot")
    assert host.page.url != spectator.page.url


def test_at_one_screen_the_other_player_agrees_and_the_curtain_falls(visitor, seated):
    tab = seated(visitor().create(SKIRMISH, ("here", "here")))
    for text in ("U1 +1", "N1 +2"):
        tab.page.click("#lift")
        plot(tab, text)
    choose(tab.page, "#take-back")
    tab.page.get_by_role("button", name="UNSC's move").click()
    tab.page.get_by_role("dialog").get_by_role("button", name="Accept").click()
    press(tab.page, "I am UNSC: show my side")
    expect(tab.page.locator("#order-text")).to_have_value("U1 +1")


def test_one_person_who_plays_both_sides_is_not_asked_to_agree(visitor, seated):
    tab = seated(visitor().create(SKIRMISH, ("here", "here")))
    press(tab.page, "I play both sides: no curtain")
    plot(tab, "U1 +1")
    plot(tab, "N1 +2")
    expect(tab.page.locator("#log")).to_contain_text("Movement")
    choose(tab.page, "#take-back")
    tab.page.get_by_role("button", name="UNSC's move").click()
    expect(tab.page.locator("#log")).to_contain_text("UNSC took back a move")
    expect(tab.page.locator("#order-text")).to_have_value("U1 +1")
    expect(tab.page.get_by_role("button", name="Accept")).to_have_count(0)


def test_a_game_is_retried_as_the_other_side_and_its_dice_are_proved(visitor, seated):
    tab = seated(visitor().create(open_keys("quick-battle")))
    page, first = tab.page, tab.page.url
    tab.my_move()
    choose(page, "#open-retry")
    page.get_by_label("Play as").select_option(label="Cylon")
    press(page, "Resign and retry")
    expect(page).not_to_have_url(first)
    tab.my_move()
    expect(page.locator("#log")).to_contain_text("A retry from turn 1")
    choose(page, "#resign")
    page.click("#confirm-resign")
    expect(page.locator("#notice")).to_contain_text("Cylon resigned")
    expect(page.locator("#proof")).to_have_attribute("data-verdict", "sound")
    expect(page.locator("#review")).to_have_attribute("href", re.compile(r"/game/.+/review$"))
    second = page.url
    page.click("#retry")
    page.get_by_role("dialog").get_by_role("button", name="Retry").click()
    expect(page).not_to_have_url(second)
    assert tab.my_move()
