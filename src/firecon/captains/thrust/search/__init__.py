"""`admiral`, who plays its plans forward before it chooses."""
