"""A file's bytes mean the same on the command line, in the lobby and in the shipyard."""

import base64

import pytest
from support.browsers import expect

SHIP = 'name = "Müller"\nmass = 10\nhull = 2\nthrust = 2\n'


def upload(data):
    return {"name": "ship.toml", "base64": base64.b64encode(data).decode()}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (SHIP.encode("cp1252"), "is not UTF-8 text (line 1 has the byte 0xFC)"),
        (SHIP.encode("utf-16"), "not as UTF-16"),
        (SHIP.replace("ü", "u").encode("utf-16-le"), "NUL characters"),
        (SHIP.replace("\nhull", "\n\xa0hull").encode(), "Line 3 has a special space (U+00A0"),
        (SHIP.replace("\nhull", "\r\u200bhull").encode(), "Line 3 has an invisible character"),
        (SHIP.replace('"Müller"', "“Müller”").encode(), "Line 1 has a curly quotation mark"),
        (SHIP.replace('r"', "r”").encode(), "Line 1 has a curly quotation mark"),
        (f"```toml\n{SHIP}```".encode(), "starts with ```"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_way_in_names_the_same_cause(visitor, run, tmp_path, monkeypatch, data, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ship.toml").write_bytes(data)
    host = visitor()
    yard = host.http.post("/api/shipyard/import", json=upload(data)).json()["error"]
    lobby = host.http.post("/api/scenarios/check", json={"file": upload(data)}).json()["error"]
    assert cause in yard
    assert yard == lobby == run("check", "ship.toml").err.strip()


def test_a_file_is_sent_as_its_text_or_its_bytes(visitor):
    host = visitor()
    path = "/api/shipyard/import"
    sent = upload(SHIP.replace("\n", "\r\n").encode("utf-8-sig"))
    clean = host.call("POST", path, json={"name": "ship.toml", "text": SHIP})
    assert host.call("POST", path, json=sent) == clean
    for body in (sent | {"text": SHIP}, {"name": "x"}, {"name": "x", "base64": "A"}):
        host.call("POST", path, 422, json=body)


def test_the_shipyard_does_not_garble_a_file(seated, visitor):
    page = seated(visitor(), "/shipyard").page
    page.click("#import")
    for encoding, shown in (("cp1252", "is not UTF-8 text"), ("utf-8", "Müller")):
        file = {"name": f"{encoding}.toml", "mimeType": "text/plain"}
        page.set_input_files("dialog input", file | {"buffer": SHIP.encode(encoding)})
        expect(page.locator("dialog").last).to_contain_text(shown)
