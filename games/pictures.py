"""Kept for programs written against release 0.1. This project itself uses `games.boards.pictures`."""

from games.boards.pictures import Artist, Picture, Stamp, Tile, TileRows, art_url, artist_of, draw_board, draw_tiles

__all__ = ["Artist", "Picture", "Stamp", "Tile", "TileRows", "art_url", "artist_of", "draw_board", "draw_tiles"]
