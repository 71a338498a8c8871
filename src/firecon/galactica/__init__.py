"""Classic Battlestar Galactica on a subset of Star Fleet Battles, and its two small games."""
