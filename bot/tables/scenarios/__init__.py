"""Fights that a GM prepares in private, keeps, and runs."""
