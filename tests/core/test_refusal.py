import pickle

import pytest

from firecon.core.refusal import MalformedOrder, Refusal


def test_a_refusal_reads_as_unit_reason_and_rule():
    assert str(Refusal("B1 Lake", "too far", "FT-PT-1")) == "B1 Lake: too far (FT-PT-1)"
    assert str(Refusal("", "the game is over", "")) == "the game is over"


@pytest.mark.parametrize("kind", [Refusal, MalformedOrder])
def test_a_refusal_can_cross_between_processes(kind):
    copy = pickle.loads(pickle.dumps(kind("B1", "too far", "FT-PT-1")))
    assert (type(copy), copy.unit, copy.reason, copy.rule) == (kind, "B1", "too far", "FT-PT-1")
