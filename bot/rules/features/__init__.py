"""Rules as data: what a feature is, who holds it, and how it is played."""
