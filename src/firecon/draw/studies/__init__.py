"""A study's results as sentences, tables and charts, for a terminal, a report or the table."""
