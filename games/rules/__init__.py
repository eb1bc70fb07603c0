"""The games' rules. Nothing here reads a database, a clock or global randomness."""
