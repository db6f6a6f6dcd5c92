"""Where people meet the rules: load, act, commit and undo, and who may."""
