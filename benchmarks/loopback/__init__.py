"""A small Discord on loopback, with a bot in a process of its own and people to play with it."""
