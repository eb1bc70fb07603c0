"""The sheet of paper and the cut-out counters behind a picture's words. The colours are those of tokens.css."""

from functools import cache
from math import cos, pi, sin

from PIL import Image, ImageDraw

from players.pictures.card import Emblem

WIDTH, HEIGHT = 1200, 630
PAPER, SHEET, CARDBOARD, RULE = "#f4ecda", "#fffbf1", "#c9a874", "#d5c7a9"
INK, SOFT_INK, BLUE, RED = "#26211c", "#5f5548", "#1f569e", "#b02e20"
ACCENT, DARK_ACCENT, GOLD_WASH, BLUE_COUNTER, RED_COUNTER = "#f4bf3a", "#d99c1c", "#fbebb8", "#2a66b4", "#c8402f"
# Pillow leaves shapes jagged, so they are drawn this many times too large and then reduced.
FINE = 2
# A counter is drawn on a square of this side, in units of a hundredth of it.
COUNTER = 600
UNIT = COUNTER // 100
EDGE = 2 * UNIT

Point = tuple[float, float]


@cache
def backdrop(emblem: Emblem) -> Image.Image:
    """It is shared, so draw on a copy."""
    picture = Image.new("RGB", (WIDTH * FINE, HEIGHT * FINE), PAPER)
    draw = ImageDraw.Draw(picture)
    for top, fill in ((40, CARDBOARD), (30, SHEET)):
        draw.rounded_rectangle([FINE * n for n in (32, top, 1168, top + 562)], 22 * FINE, fill, INK, 3 * FINE)
    for top in range(52, 570, 26):
        draw.line([FINE * n for n in (838, top, 838, top + 14)], CARDBOARD, 3 * FINE)
    if emblem == "duel":
        _lay(picture, _counter(BLUE_COUNTER, "flag"), (965, 210), 230, 8)
        _lay(picture, _counter(RED_COUNTER, "flag"), (1040, 410), 230, -10)
    else:
        _lay(picture, _counter(RED_COUNTER, None), (1062, 188), 160, -14)
        _lay(picture, _counter(BLUE_COUNTER if emblem == "cup" else ACCENT, None), (945, 450), 140, 16)
        _lay(picture, _counter(GOLD_WASH if emblem == "cup" else BLUE_COUNTER, emblem), (1003, 315), 270, 6)
    _lay(picture, _counter(RED_COUNTER, None), (108, 536), 36, -11)
    _lay(picture, _counter(BLUE_COUNTER, "flag"), (96, 546), 40, 7)
    return picture.reduce(FINE)


def _lay(picture: Image.Image, counter: Image.Image, centre: tuple[int, int], side: int, tilt: int) -> None:
    turned = counter.resize((side * FINE, side * FINE)).rotate(tilt, Image.Resampling.BICUBIC, expand=True)
    picture.paste(turned, (centre[0] * FINE - turned.width // 2, centre[1] * FINE - turned.height // 2), turned)


def _counter(colour: str, face: Emblem | None) -> Image.Image:
    counter = Image.new("RGBA", (COUNTER, COUNTER))
    draw = ImageDraw.Draw(counter)
    for top, fill in ((9, CARDBOARD), (2, colour)):
        draw.rounded_rectangle(_units(5, top, 95, top + 89), 15 * UNIT, fill, INK, EDGE)
    if face == "cup":
        _cup(draw)
    elif face == "star":
        _shape(draw, _star(50, 49, 33), ACCENT)
    elif face == "flag":
        _shape(draw, [(37, 21), (78, 37), (37, 55)], ACCENT)
        draw.rounded_rectangle(_units(28, 16, 38, 78), 5 * UNIT, SHEET, INK, EDGE)
    return counter


def _cup(draw: ImageDraw.ImageDraw) -> None:
    for left in (17, 59):
        draw.ellipse(_units(left, 21, left + 24, 45), DARK_ACCENT, INK, EDGE)
        draw.ellipse(_units(left + 6, 27, left + 18, 39), GOLD_WASH, INK, EDGE)
    _shape(draw, [(46, 52), (54, 52), (54, 63), (61, 70), (39, 70), (46, 63)], DARK_ACCENT)
    bowl = [(50 + 19 * cos(pi * step / 24), 36 + 20 * sin(pi * step / 24)) for step in range(25)]
    _shape(draw, [(31, 16), (69, 16), *bowl], ACCENT)
    _shape(draw, [(33, 70), (67, 70), (67, 79), (33, 79)], CARDBOARD)
    _shape(draw, _star(50, 35, 11), SHEET, UNIT)


def _star(x: float, y: float, radius: float) -> list[Point]:
    reaches = [radius, radius * 0.48] * 5
    return [(x + reach * sin(pi * n / 5), y - reach * cos(pi * n / 5)) for n, reach in enumerate(reaches)]


def _shape(draw: ImageDraw.ImageDraw, corners: list[Point], fill: str, edge: int = EDGE) -> None:
    points = [(x * UNIT, y * UNIT) for x, y in corners]
    draw.polygon(points, fill)
    draw.line([*points, *points[:2]], INK, edge, joint="curve")


def _units(*numbers: int) -> list[int]:
    return [number * UNIT for number in numbers]
