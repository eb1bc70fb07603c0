"""Crests for teams and leagues: what one is built from, and how it is drawn."""
