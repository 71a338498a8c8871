"""The Galactica games' scenarios and values."""
