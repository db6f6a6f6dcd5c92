"""Moves that a player decides on ahead of their moment."""
