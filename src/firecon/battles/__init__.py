"""A game with its history. No threads, SQL or HTTP are used here."""
