"""Keeping a type such as `fighters.heavy` in step with the modification that it is named for.

The type is the standard one with just that modification (FT-FTR-1). A house rule may change either.
"""

from typing import Any

from firecon.files.thrust.rule_forms import RulesForm

_ADDED = ("cost", "cpv_extra")  # by a modification, to its type's
_REPLACED = ("move", "endurance", "protection")  # unless the modification's is 0


def implied_changes(changes: dict[str, Any], rules: RulesForm) -> dict[str, Any]:
    """What follows from one file's `changes`, which `rules` already has. Stated values stand."""
    types, mods = changes.get("fighters", {}), changes.get("fighter_mods", {})
    implied: dict[str, Any] = {}

    def imply(table: str, key: str, field: str, value: float) -> None:
        if field not in changes.get(table, {}).get(key, {}):
            implied.setdefault(table, {}).setdefault(key, {})[field] = value

    prefixes = [key.removesuffix("standard") for key in rules.fighters if key.endswith("standard")]
    for key in filter(rules.fighters.__contains__, rules.fighter_mods):
        for field in _ADDED + _REPLACED:
            if field in types.get(key, {}):
                own, usual = (getattr(rules.fighters[each], field) for each in (key, "standard"))
                imply("fighter_mods", key, field, own - usual if field in _ADDED else own)
            if field in mods.get(key, {}):
                change = getattr(rules.fighter_mods[key], field)
                for prefix in prefixes:  # a faction's own types too, such as `kravak_heavy`
                    if prefix + key in rules.fighters:
                        usual = getattr(rules.fighters[f"{prefix}standard"], field)
                        value = max(0, usual + change) if field in _ADDED else change or usual
                        imply("fighters", prefix + key, field, value)
    return implied
