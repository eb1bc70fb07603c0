"""League pages. Each is a thin door onto `leagues.services` and `leagues.queries`."""
