"""How a referee says no. A refused order changes nothing."""

from mypy_extensions import mypyc_attr


# mypyc gives a native exception a second `__dict__`, which nothing frees.
@mypyc_attr(native_class=False)
class Refusal(Exception):
    """An order that the rules forbid, with the unit and the rule."""

    def __init__(self, unit: str, reason: str, rule: str) -> None:
        subject = f"{unit}: " if unit else ""
        citation = f" ({rule})" if rule else ""
        super().__init__(f"{subject}{reason}{citation}")
        self.unit = unit
        self.reason = reason
        self.rule = rule

    def __reduce__(self) -> tuple[object, tuple[str, str, str]]:
        """So that it can cross from a worker process."""
        return type(self), (self.unit, self.reason, self.rule)


@mypyc_attr(native_class=False)
class MalformedOrder(Refusal):
    """Text that is not an order at all, legal or otherwise."""
