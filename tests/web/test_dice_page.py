"""The page says of the dice only what it has checked."""

from support.scenarios import open_keys

from firecon.battles.dice_proof import commitment_to


def other_key(summary):
    summary["proof"].update(key="0" * 64, commitment=commitment_to("0" * 64))


CHEATS = [
    (lambda summary: None, "sound", "your random value was used"),
    (lambda summary: summary["proof"]["values"].reverse(), "wrong", "gave was not used"),
    (lambda summary: summary["proof"]["values"].__setitem__(1, "0"), "wrong", "was changed"),
    (lambda summary: summary.update(proof=None), "wrong", "has not shown its key"),
    (other_key, "wrong", "does not match"),
]


def test_a_server_that_chose_the_dice_is_caught(visitor, seated, monkeypatch):
    player = visitor()
    monkeypatch.setattr(player, "ready", lambda: None)  # the page gives the value
    tab = seated(player.create(open_keys("fighter-duel")))
    tab.my_move()
    player.at_seat("POST", "resignation")
    tab.page.wait_for_selector("#proof[data-verdict]")

    def answer(route):
        state = route.fetch().json()
        cheat(state["summary"])
        route.fulfill(json=state)

    tab.page.route(f"**/api/games/{player.game}?*", answer)
    for cheat, verdict, words in CHEATS:  # noqa: B007
        shown = tab.visit().page.wait_for_selector("#proof[data-verdict]")
        assert shown.get_attribute("data-verdict") == verdict, words
        assert words in shown.inner_text()


def test_a_browser_that_saw_nothing_in_play_claims_nothing(visitor, seated):
    player = visitor().create(open_keys("fighter-duel"))
    player.at_seat("POST", "resignation")
    shown = seated(player).page.wait_for_selector("#proof[data-verdict=unchecked]")
    assert shown.inner_text().startswith("Dice not checked")
