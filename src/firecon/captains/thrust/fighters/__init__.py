"""How `captain` uses fighters."""
