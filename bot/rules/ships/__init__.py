"""A ship: its sheet, weapons and crew, and what it carries from fight to fight."""
