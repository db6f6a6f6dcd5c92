"""What a move is worth to a ship, in points of damage."""
