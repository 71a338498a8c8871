"""Full Thrust's ships, fleets, scenarios and rules files."""
