"""Telling and drawing Full Thrust."""
