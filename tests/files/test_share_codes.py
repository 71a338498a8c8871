"""Every code here was packed by the JavaScript library lz-string 1.5.0."""

from pathlib import Path

import pytest

from firecon import InputError
from firecon.files.share_codes import unpack

CODES = Path(__file__).parents[1] / "data/ftlibship"


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("Q", ""),
        ("IZA", "a"),
        ("IY1o", "aaaaaaaaaa"),
        ("IYI17Sg", "abababababab"),
        ("jUEEvLwbgBe6lA", "€é🚀€é🚀"),
    ],
)
def test_a_code_unpacks_to_what_was_packed(code, text):
    assert unpack(code, "code") == text


def test_a_code_that_is_cut_short_anywhere_is_refused():
    code = (CODES / "share-code.txt").read_text().strip().rstrip("A")  # A is padding
    for length in range(len(code)):
        with pytest.raises(InputError, match="not a whole share code"):
            unpack(code[:length], "code")


def test_the_code_and_its_text_are_both_limited():
    with pytest.raises(InputError, match="unpacks to more than the limit of 5 MB"):
        unpack((CODES / "share-code-over-limit.txt").read_text().strip(), "code")
    with pytest.raises(InputError, match="20,000 characters"):
        unpack("N4" + "A" * 20_000, "code")
