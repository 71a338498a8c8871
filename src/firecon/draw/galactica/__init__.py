"""The log and the hex map of the three Galactica games."""
