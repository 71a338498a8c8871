"""Logs and reports, made from a battle's events."""
