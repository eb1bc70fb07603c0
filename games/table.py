"""Kept for programs written against release 0.1. This project itself uses `games.tables.base`."""

from games.models import between
from games.tables.base import EditableTable as Table
from games.tables.base import Edits, Rows

__all__ = ["Edits", "Rows", "Table", "between"]
