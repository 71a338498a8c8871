"""The rules for the units that a scenario sets out. A line that breaks one is a ValueError."""


def check_extras(fighter: bool, qse: bool, any_other: bool, phased: bool) -> None:
    if not fighter and (qse or any_other):
        raise ValueError("only fighters take `qse`, `plus_one` or `dark_centurions`")
    if phased and not qse:
        raise ValueError("needs a QSE to start phased")


def has_plus_one(design: str, marked: bool, scarlet_bonus: bool) -> bool:
    return marked or (design == "scarlet" and scarlet_bonus)  # GAL-AMB-10


def row_and_column(own_type: str, plus_one: bool, dark_centurions: bool) -> tuple[str, str]:
    """The types that a craft attacks and defends as. It keeps its own move (GAL-QCK-3)."""
    column = "viper" if dark_centurions and own_type == "raider" else own_type
    return "viper" if plus_one else column, column
