"""What ships and crews can do, and what lasts from it."""
