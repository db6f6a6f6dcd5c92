"""Fights that are about more than Hull: goals, clocks, waves, escapes and boardings."""
