"""The Full Thrust captains."""
