"""Ships before the battle: the rules' values, construction and sheets."""
