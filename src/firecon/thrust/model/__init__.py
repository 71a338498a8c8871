"""What a battle is made of: ships, groups, markers, the state and its events."""
