"""What the user has taught, in SQLite."""
