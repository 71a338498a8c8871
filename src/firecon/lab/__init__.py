"""Studies of many battles and their statistics, and questions about exact odds."""
