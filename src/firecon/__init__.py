"""Firecon."""
