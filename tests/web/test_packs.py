"""A scenario's pack, from the lobby and from a game."""

import io

import pytest
from pypdf import PdfReader

BRIEFINGS = ["Feint to the north.", "Wait behind the moon."]
UNITS = {
    "full-thrust": [{"design": "UNSC/Lake"}] * 2,
    "galactica": [{"design": "azure", "at": at} for at in ("0101", "0909")],
    "galactica-duel": [{"design": "viper", "at": at} for at in ("0101", "0909")],
    "galactica-quick": [{"design": "raider", "at": at} for at in ("0101", "0909")],
}


def keys(game):
    sides = [
        {"name": name, "briefing": briefing, "units": [unit]}
        for name, briefing, unit in zip(("Blue", "Red"), BRIEFINGS, UNITS[game], strict=True)
    ]
    return {"name": "Trial", "game": game, "sides": sides}


def words(content):
    return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)


def briefed(answer):
    text = words(answer.raise_for_status().content)
    assert "How the battle is won" in text
    return [briefing in text for briefing in BRIEFINGS]


@pytest.mark.parametrize("game", UNITS)
def test_a_game_in_play_gives_each_player_only_their_own_pages(visitor, game):
    host, guest = visitor().create(keys(game), ("here", "link")), visitor(guest=True)
    guest.join(host.invitation(1))
    path = f"/api/games/{host.game}/pack"
    assert briefed(host.http.get(path, params={"side": 0})) == [True, False]
    assert briefed(guest.http.get(path, params={"side": 1})) == [False, True]
    assert briefed(host.http.get(path)) == [False, False]
    assert host.http.get(path, params={"side": 1}).status_code == 403
    guest.at_seat("POST", "resignation")
    assert briefed(guest.http.get(path)) == [True, True]


def test_the_lobby_prints_for_the_host_with_the_chosen_options(visitor):
    path = "/api/scenarios/pack"
    source = {"keys": keys("galactica"), "options": {"ammunition": True}}
    answer = visitor().http.post(path, params={"paper": "letter"}, json=source)
    assert briefed(answer) == [True, True]
    assert "Ammo" in words(answer.content)
    assert PdfReader(io.BytesIO(answer.content)).pages[0].mediabox.width == 612
    assert visitor(guest=True).http.post(path, json=source).status_code == 403
    visitor().call("POST", f"{path}?paper=a3", 422, json=source)


def download(page):
    page.click("#print-pack")
    with page.expect_download() as saving:
        page.get_by_role("button", name="A4", exact=True).click()
    return saving.value.suggested_filename, words(saving.value.path().read_bytes())


@pytest.mark.slow
def test_an_uploaded_scenario_prints_from_the_lobby_and_from_its_game(visitor, seated, tmp_path):
    file = tmp_path / "trial.toml"
    file.write_text(
        'name = "Trial"\ngame = "galactica"\n'
        + "".join(
            f'[[sides]]\nname = "Side {n}"\nbriefing = "{briefing}"\n'
            f'units = [{{ design = "azure", at = "0{n + 1}05" }}]\n'
            for n, briefing in enumerate(BRIEFINGS)
        )
    )
    tab = seated(visitor(), "/")
    page = tab.page
    page.click("#tab-upload")
    page.set_input_files("#scenario-file", file)
    page.wait_for_selector("#title:text-is('Trial')")
    page.click("#options summary")
    page.get_by_label("Every fighter has its own counter").check()
    name, text = download(page)
    assert name == "Trial.pdf"
    assert [each in text for each in (*BRIEFINGS, "small scale")] == [True] * 3
    page.click("#start")
    page.wait_for_url("**/game/*")
    tab.my_move()
    page.keyboard.press("Escape")  # the briefing
    _, text = download(page)
    assert [briefing in text for briefing in BRIEFINGS] == [True, False]
