"""How `captain` plots its ships' moves."""
