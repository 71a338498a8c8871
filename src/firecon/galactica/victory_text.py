"""How a battle is won, in words, for the logs and sheets of all three games."""


def victory_terms(sides: list[str], goals: list[tuple[int, str]], defender: int) -> list[str]:
    """`goals` holds each one's side and text. With no defender, the score decides."""
    terms = [f"{sides[side]}: {text}" for side, text in goals]
    otherwise = "the higher score" if defender < 0 else sides[defender]
    return [*terms, f"{'Otherwise' if terms else 'Winner'}: {otherwise}"]
