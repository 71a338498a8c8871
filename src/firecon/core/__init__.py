"""What every game shares: dice, dice mechanics, decisions, events and refusals."""
