"""ftLibShip's JSON, the format that Full Thrust players swap designs in."""
