"""Playing features: who holds one, whether it can be used, and what it then does."""
