"""League pages. Each is a thin layer over `leagues.services` and `leagues.queries`."""
