"""Rules as data: what a pack can say, how packs are laid over one another, and their words."""
