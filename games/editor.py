"""Kept for programs written against release 0.1. This project itself uses `games.views.editor`."""

from games.forms.boards import BoardForm
from games.views.editor import edit_board

__all__ = ["BoardForm", "edit_board"]
