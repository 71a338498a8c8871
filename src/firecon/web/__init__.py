"""The table: a server that referees games played in a browser. No rule lives here."""
