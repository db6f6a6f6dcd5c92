"""Fitting out a ship and training its crew between fights: prices, room, and what a change does to a sheet."""
