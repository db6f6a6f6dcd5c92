"""A server's packs, and those that a channel plays by."""
