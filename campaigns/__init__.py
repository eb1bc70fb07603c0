"""The ladders of named computer opponents, and each player's place on them."""
