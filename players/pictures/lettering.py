"""Writing users' names on a picture. Pillow draws an empty box for a letter that its font lacks, so we choose a font
for each letter: the site's own first, and then any of a few well-known ones that this machine has."""

import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from django.conf import settings
from PIL import ImageDraw, ImageFont

from players.pictures.card import Words

DISPLAY, BODY = "young-serif", "figtree"
# Pillow looks for these in the system's font folders: Linux's first, then those of macOS and Windows.
SYSTEM_FONTS = (
    "DejaVuSans-Bold.ttf",
    "NotoSansCJK-Bold.ttc",
    "NotoSansCJK-Regular.ttc",
    "DroidSansFallbackFull.ttf",
    "Arial Unicode.ttf",
    "arialbd.ttf",
    "YuGothB.ttc",
    "msyhbd.ttc",
    "malgunbd.ttf",
)
BODY_WEIGHT = 650
# No font has a glyph for this, so it shows what a font draws for a letter that it lacks.
NO_SUCH_LETTER = "\U0010ffff"
PROBE_SIZE = 24


class Type(NamedTuple):
    """One of the site's two faces, at one size."""

    face: str
    size: int

    def width(self, text: str) -> float:
        return sum(font.getlength(run) for font, run in self._runs(text))

    def write(self, draw: ImageDraw.ImageDraw, x: float, baseline: float, text: str, colour: str) -> None:
        for font, run in self._runs(text):
            draw.text((x, baseline), run, fill=colour, font=font, anchor="ls")
            x += font.getlength(run)

    def shortened(self, text: str, width: float) -> str:
        if self.width(text) <= width:
            return text
        while text and self.width(f"{text}…") > width:
            text = text[:-1].rstrip()
        return f"{text}…"

    def wrapped(self, text: str, width: float) -> list[str]:
        """Broken at spaces, or anywhere in a word that is too long for a line."""
        lines = [""]
        for letter in text:
            lines[-1] += letter
            if letter != " " and self.width(lines[-1]) > width:
                kept, _, carried = lines[-1].rpartition(" ")
                lines[-1:] = [kept, carried] if kept else [carried[:-1], letter]
        return lines

    def _runs(self, text: str) -> list[tuple[ImageFont.FreeTypeFont, str]]:
        runs = groupby(text, lambda letter: _file_with(self.face, letter))
        return [(_font(file, self.size), "".join(letters)) for file, letters in runs if file]


def legible(words: Words, face: str) -> str:
    """The text less any emoji or sign that no font has, or else the stand-in if a letter or digit would be lost."""
    kept = "".join(letter for letter in words.text if _can_draw(face, letter))
    lost_letters = any(letter.isalnum() for letter in set(words.text) - set(kept))
    return words.stand_in if lost_letters or not kept.strip() else " ".join(kept.split())


def _can_draw(face: str, letter: str) -> bool:
    # Letters are placed from left to right, which would spell Arabic or Hebrew backwards.
    backwards = unicodedata.bidirectional(letter) in ("R", "AL")
    return letter.isprintable() and not backwards and _file_with(face, letter) is not None


@lru_cache(maxsize=4096)
def _file_with(face: str, letter: str) -> str | None:
    own = [str(settings.ASSETS_DIR / f"static/fonts/{face}-{part}.woff2") for part in ("latin", "latin-ext")]
    if letter == " ":
        return own[0]
    return next((file for file in (*own, *system_fonts()) if _has(file, letter)), None)


def _has(file: str, letter: str) -> bool:
    font = _font(file, PROBE_SIZE)
    drawn, lacking = (font.getmask(each) for each in (letter, NO_SUCH_LETTER))
    return (drawn.size, bytes(drawn)) != (lacking.size, bytes(lacking))


@cache
def system_fonts() -> tuple[str, ...]:
    found = []
    for name in SYSTEM_FONTS:
        with suppress(OSError):
            found.append(str(ImageFont.truetype(name).path))
    return tuple(found)


@lru_cache(maxsize=64)
def _font(file: str, size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the one that every build of Pillow has.
    font = ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
    if file.endswith((f"{BODY}-latin.woff2", f"{BODY}-latin-ext.woff2")):
        font.set_variation_by_axes([BODY_WEIGHT])
    return font
