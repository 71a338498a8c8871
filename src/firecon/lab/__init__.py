"""Fighting battles: one with its record, or thousands with their statistics."""
