"""The computer as a player in a match. How it chooses a move is part of each game's rules."""
