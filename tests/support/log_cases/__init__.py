"""Each kind of Full Thrust event, with its lines when it follows `LAUNCH` and `ATTACK`."""
