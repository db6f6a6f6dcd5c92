"""SQLite, its migrations, and every line of SQL."""
