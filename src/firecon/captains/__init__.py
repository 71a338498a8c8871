"""Computer players. They get a view and return an order."""
