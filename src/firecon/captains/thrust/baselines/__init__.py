"""Simple captains, to measure others against."""
