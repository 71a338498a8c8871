"""Who is in a battle, and how the log names them."""

from firecon.thrust.events import ShipCard, Started, SystemCard


class Fleets:
    """Looks up by dict, since a list would take a negative index without complaint."""

    def __init__(self) -> None:
        self.sides: dict[int, str] = {}
        self.ships: dict[int, ShipCard] = {}

    def muster(self, event: Started) -> None:
        if self.sides or len(event["sides"]) != 2:
            raise ValueError("a battle starts once, with two sides")
        self.sides = dict(enumerate(event["sides"]))
        self.ships = dict(enumerate(event["ships"]))
        if any(ship["side"] not in self.sides for ship in event["ships"]):
            raise LookupError("no such side")

    def side(self, ship: int) -> int:
        return self.ships[ship]["side"]

    def title(self, ship: int) -> str:
        card = self.ships[ship]
        return f"{card['tag']} {card['name']}"

    def system(self, ship: int, system: int) -> SystemCard:
        if system < 0:
            raise LookupError("no such system")
        return self.ships[ship]["systems"][system]

    def called(self, ship: int, system: int) -> str:
        """With the number that orders use."""
        return f"{self.system(ship, system)['name']} #{system + 1}"
