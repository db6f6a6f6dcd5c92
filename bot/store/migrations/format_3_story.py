"""The third format's facts."""

SCHEMA = """
ALTER TABLE steps ADD COLUMN facts TEXT;
"""
