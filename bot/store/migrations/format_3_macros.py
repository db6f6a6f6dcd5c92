"""The third format's macros."""

SCHEMA = """
-- A macro is its owner's in every server, and in none.
CREATE TABLE macros (
    user INTEGER NOT NULL,
    folded TEXT NOT NULL,
    name TEXT NOT NULL,
    dice TEXT NOT NULL,
    PRIMARY KEY (user, folded)
) STRICT, WITHOUT ROWID;
"""
