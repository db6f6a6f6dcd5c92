"""The game. No Discord and no I/O: dice are handed in, and events come out."""
