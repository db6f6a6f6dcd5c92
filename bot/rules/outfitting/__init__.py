"""Fitting out a ship and training its crew: prices, room, and what a change does to a sheet."""
