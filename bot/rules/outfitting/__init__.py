"""Fitting out a ship and training its crew between fights: prices, room, and what that does to a sheet."""
