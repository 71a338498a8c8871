"""Positions: arcs, movement and lines of fire."""
