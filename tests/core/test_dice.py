import hashlib
import hmac
import json
from collections import Counter

import pytest

from firecon.core.dice import KeyedDice, ScriptedDice, ScriptError, SeededDice, load_dice

SOURCES = [lambda: SeededDice(7), lambda: KeyedDice(b"key")]


def rolls(dice, count=40, sides=6):
    return [dice.roll(sides) for _ in range(count)]


def sfc32(a, b, c, counter):
    while True:
        word = (a + b + counter) % 2**32
        rotated = (c * 2**21 + c // 2**11) % 2**32
        a, b, c, counter = b ^ b // 512, c * 9 % 2**32, (rotated + word) % 2**32, counter + 1
        yield word


@pytest.mark.parametrize("seed", [0, 1, -5, 2**70, "Sol", "Île"])
@pytest.mark.parametrize("sides", [1, 6, 1000, 2**30])
def test_seeded_dice_are_sfc32(seed, sides):
    digest = hashlib.blake2s(str(seed).encode(), digest_size=12).digest()
    words = sfc32(*(int.from_bytes(digest[i : i + 4], "little") for i in (0, 4, 8)), 1)
    expected = [next(words) * sides // 2**32 + 1 for _ in range(300)]
    assert rolls(SeededDice(seed), 300, sides) == expected


def test_the_counter_and_the_words_wrap():
    position = [2**32 - 1] * 4
    words = sfc32(*position)
    dice = load_dice({"kind": "seeded", "key": "", "position": position})
    assert rolls(dice, 9, 2**30) == [next(words) // 4 + 1 for _ in range(9)]


def test_keyed_dice_are_an_hmac_of_the_count():
    digests = [hmac.new(b"key", b"roll %d" % n, "sha256").hexdigest() for n in range(40)]
    assert rolls(KeyedDice(b"key")) == [int(digest, 16) % 6 + 1 for digest in digests]
    assert rolls(KeyedDice(b"key")) != rolls(KeyedDice(b"kez"))


@pytest.mark.parametrize("make", SOURCES)
def test_faces_are_even(make):
    counts = Counter(rolls(make(), 6000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5  # p = 0.001


@pytest.mark.parametrize("make", SOURCES)
def test_a_stream_depends_on_its_name_alone(make):
    used = make()
    first = rolls(used)
    assert rolls(used.stream("captain")) == rolls(make().stream("captain"))
    assert rolls(make().stream("captain")) not in (first, rolls(make().stream("hidden")))
    assert first + rolls(used) == rolls(make(), 80)


@pytest.mark.parametrize("make", [*SOURCES, lambda: ScriptedDice([1, 2, 3, 4, 5] * 20)])
def test_saved_and_copied_dice_carry_on_alike(make):
    dice = make()
    rolls(dice, 13)
    loaded = load_dice(json.loads(json.dumps(dice.save())))
    copy = dice.copy()
    assert rolls(dice) == rolls(loaded) == rolls(copy)
    assert rolls(dice.stream("a"), 9) == rolls(loaded.stream("a"), 9)


def test_a_script_is_played_in_order():
    with ScriptedDice([3, 1]) as dice:
        dice.add(8)
        assert [dice.roll(), dice.roll(2), dice.roll(8)] == [3, 1, 8]


@pytest.mark.parametrize("script", [[], [7], [0], [1, 2]])
def test_a_script_must_fit_exactly(script):
    with pytest.raises(ScriptError), ScriptedDice(script) as dice:
        dice.roll()


def test_left_over_rolls_do_not_hide_another_error():
    with pytest.raises(KeyError), ScriptedDice([1]):
        raise KeyError
