"""Crosshairs: a Discord bot that runs tabletop starship encounters."""
