"""Exact odds, from the same mechanics that the referee rolls. Nothing here is sampled."""
