"""A match under way. Every move, from a page, a socket, the API or the computer, goes through `referee.perform`."""
