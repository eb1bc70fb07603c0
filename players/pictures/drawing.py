"""A card as a PNG."""

from io import BytesIO
from threading import Lock

from PIL import ImageDraw

from players.pictures.backdrop import BLUE, INK, RED, RULE, SOFT_INK, backdrop
from players.pictures.card import Card, Words
from players.pictures.lettering import BODY, DISPLAY, Type, legible

INKS = {"ink": INK, "blue": BLUE, "red": RED}
LEFT, RIGHT = 80, 800
ROOM = RIGHT - LEFT
NAMES_TOP, ROWS_BOTTOM, ROW_HEIGHT = 125, 500, 56
NAME_SIZES = (88, 72, 58, 48, 40)
LINE_SPACING = 1.18

# Threads share the fonts, and FreeType allows one user at a time. It also keeps drawing to one core.
_drawing = Lock()


def draw_png(card: Card) -> bytes:
    with _drawing:
        picture = backdrop(card.emblem).copy()
        draw = ImageDraw.Draw(picture)
        _write_line(draw, Type(BODY, 26), card.eyebrow._replace(text=card.eyebrow.text.upper()), 98, ROOM, SOFT_INK)
        rows_top = ROWS_BOTTOM - ROW_HEIGHT * len(card.rows)
        _write_names(draw, card.names, rows_top - NAMES_TOP - 12)
        for number, (label, figure) in enumerate(card.rows):
            _write_row(draw, label, figure, rows_top + number * ROW_HEIGHT)
        signature = Type(DISPLAY, 30)
        signature.write(draw, 138, 554, signature.shortened(legible(card.site, DISPLAY), RIGHT - 138), INK)
        png = BytesIO()
        picture.save(png, "PNG", compress_level=3)
    return png.getvalue()


def _write_names(draw: ImageDraw.ImageDraw, names: tuple[Words, ...], height: int) -> None:
    """At the largest size that fits, in the middle of the space. At the smallest, each gets one line."""
    texts = [(legible(name, DISPLAY), INKS[name.ink]) for name in names]
    for size in NAME_SIZES:
        lettering = Type(DISPLAY, size)
        lines = [(line, ink) for text, ink in texts for line in lettering.wrapped(text, ROOM)]
        words_whole = all(lettering.width(word) <= ROOM for text, _ in texts for word in text.split())
        if len(lines) * size * LINE_SPACING <= height and (words_whole or size == NAME_SIZES[-1]):
            break
    else:
        lines = [(lettering.shortened(text, ROOM), ink) for text, ink in texts]
    top = NAMES_TOP + (height - len(lines) * size * LINE_SPACING) / 2
    for number, (line, ink) in enumerate(lines):
        lettering.write(draw, LEFT, top + size * (0.9 + number * LINE_SPACING), line, ink)


def _write_row(draw: ImageDraw.ImageDraw, label: Words, figure: str, top: int) -> None:
    draw.line([LEFT, top, RIGHT, top], RULE, 2)
    figures, baseline = Type(BODY, 30), top + 39
    width = figures.width(figure)
    figures.write(draw, RIGHT - width, baseline, figure, SOFT_INK)
    _write_line(draw, figures, label, baseline, ROOM - width - 24, INKS[label.ink])


def _write_line(draw: ImageDraw.ImageDraw, lettering: Type, words: Words, baseline: int, room: float, ink: str) -> None:
    lettering.write(draw, LEFT, baseline, lettering.shortened(legible(words, lettering.face), room), ink)
