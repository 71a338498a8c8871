"""The Galactica quick game: one craft to a counter and one die to an attack (GAL-QCK)."""
