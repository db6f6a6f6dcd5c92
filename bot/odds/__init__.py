"""The odds of a dice expression."""
