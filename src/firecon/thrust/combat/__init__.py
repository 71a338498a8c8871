"""Rolling and landing damage, given a range and an arc. No position is known here."""
