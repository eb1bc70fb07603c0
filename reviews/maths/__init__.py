"""Judging a game, and fitting the judge. None of it needs a database."""
