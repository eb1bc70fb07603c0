"""Fitting an uploaded picture to its place, so that skins and printed sheets can use it as they use a drawing."""

import io

from PIL import Image, ImageDraw, ImageOps

from games.queries.art import Frame
from uploads.services.encoding import Encoded, encode_image

SIDE = 192
PAPER, INK = "#fbf6e9", "#26211c"
SIDE_COLOURS = {"blue": "#3a76c9", "red": "#d9553f"}
# A token is drawn this many times too large and then shrunk, which smooths its edges.
SMOOTHING = 3
SMOOTH = Image.Resampling.LANCZOS


def framed(picture: Encoded, frame: Frame) -> Encoded:
    image = Image.open(io.BytesIO(picture.png)).convert("RGBA")
    if frame == "whole":
        return encode_image(ImageOps.pad(image, (SIDE, SIDE), SMOOTH, color=(0, 0, 0, 0)))
    return encode_image(_on_paper(image, SIDE) if frame == "face" else _token(image, frame))


def _on_paper(image: Image.Image, side: int) -> Image.Image:
    return Image.alpha_composite(Image.new("RGBA", (side, side), PAPER), ImageOps.fit(image, (side, side), SMOOTH))


def _token(image: Image.Image, side: str) -> Image.Image:
    """Blue's is round and Red's square, with a broad rim, so that no picture can make one pass for the other."""
    size = SIDE * SMOOTHING
    margin, inset, line = (round(size * share) for share in (0.03, 0.16, 0.03))
    token, window = Image.new("RGBA", (size, size)), Image.new("L", (size - 2 * inset,) * 2)

    def shape(onto: Image.Image, gap: int, fill: str | int | None, outline: str | None = None) -> None:
        box, pen = (gap, gap, onto.width - gap - 1, onto.height - gap - 1), ImageDraw.Draw(onto)
        if side == "blue":
            pen.ellipse(box, fill, outline, line)
        else:
            pen.rounded_rectangle(box, line, fill, outline, line)

    shape(token, margin, SIDE_COLOURS[side], INK)
    shape(window, 0, 255)
    token.paste(_on_paper(image, window.width), (inset, inset), window)
    shape(token, inset - line // 2, None, PAPER)
    return token.resize((SIDE, SIDE), SMOOTH)
