"""How `captain` fires, at ships and in defence."""
