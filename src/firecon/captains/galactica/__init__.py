"""The captains of the main Galactica game and the duel."""
