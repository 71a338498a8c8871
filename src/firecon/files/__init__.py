"""Reads, validates and writes ships, scenarios, rules and records; holds the catalogue."""
