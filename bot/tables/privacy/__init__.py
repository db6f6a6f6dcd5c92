"""Exporting and deleting people's data."""
