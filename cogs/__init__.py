"""The slash commands. Each is a typed signature and a call."""
