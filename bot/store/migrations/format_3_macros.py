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

CREATE TABLE shared_macros (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user INTEGER NOT NULL,
    folded TEXT NOT NULL,
    PRIMARY KEY (campaign, folded),
    FOREIGN KEY (user, folded) REFERENCES macros ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX shared_macros_by_macro ON shared_macros (user, folded);
"""
