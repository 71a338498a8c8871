"""How `captain` launches and steers ordnance."""
