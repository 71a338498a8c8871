"""Captains for the Galactica quick game."""
