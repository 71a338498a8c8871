"""Marking some of a test's cases as slow. A case that is a tuple holds several arguments."""

import pytest


def slow_case(*arguments):
    return pytest.param(*arguments, marks=pytest.mark.slow)


def slow_if(is_slow, cases):
    return [
        slow_case(*case if isinstance(case, tuple) else [case]) if is_slow(case) else case
        for case in cases
    ]


def first_few(count, cases):
    """`make test` runs the first `count` cases, and `make test-all` runs them all."""
    cases = list(cases)
    return cases[:count] + slow_if(lambda _: True, cases[count:])
