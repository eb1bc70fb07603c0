"""The slug of a row that someone adds by its name alone."""

import hashlib
import unicodedata
from collections.abc import Container
from itertools import count

from django.utils.text import slugify

from core.names import name_key
from games.tables.base import EditableTable


def slug_for(table: EditableTable, name: str, taken: Container[str]) -> str:
    """A slug that is not in `taken`. The same name always gives the same one, so a preview holds."""
    stem = slugify(name.replace("_", " "))[:40].strip("-")
    if not stem or _loses_letters(name):
        # What is left of such a name would not tell it from others, so a digest of the whole name does.
        digest = hashlib.sha256(name_key(name).encode(errors="replace")).hexdigest()[:5]
        stem = f"{stem or slugify(table.model._meta.verbose_name)}-{digest}"
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in slugs if slug not in taken)


def _loses_letters(name: str) -> bool:
    return any(letter.isalnum() and not letter.isascii() for letter in unicodedata.normalize("NFKD", name))
