"""Turning an uploaded picture into a PNG of our own, which holds its pixels and nothing else."""

import hashlib
import io
import threading
from typing import NamedTuple

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from core.refusals import Refusal, TooLarge

MEGABYTE = 1024 * 1024
MOST_BYTES = 3 * MEGABYTE
MOST_PIXELS = 4096 * 4096
LONGEST_KEPT_SIDE = 512
FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
CONTENT_TYPES = tuple(f"image/{name.lower()}" for name in FORMATS)
KINDS = "PNG, JPEG, GIF or WebP"
LIMITS = f"A {KINDS} of up to {MOST_BYTES // MEGABYTE} MB and {MOST_PIXELS // 1_000_000} megapixels."
TOO_MANY_BYTES = f"A picture may be {MOST_BYTES // MEGABYTE} MB at most. Save a smaller copy."

# So that several uploads at once need no more memory than one.
_one_at_a_time = threading.Lock()


class Encoded(NamedTuple):
    digest: str
    png: bytes
    width: int
    height: int


def check_bytes(size: int) -> None:
    if size > MOST_BYTES:
        raise TooLarge(TOO_MANY_BYTES)


def encode_picture(data: bytes, longest_side: int = LONGEST_KEPT_SIDE, most_pixels: int = MOST_PIXELS) -> Encoded:
    """Shrink a picture to fit `longest_side`. It saves nothing, and encoding its own result changes nothing."""
    check_bytes(len(data))
    with _one_at_a_time:
        image = _decode(data, longest_side, most_pixels)
    if image.getchannel("A").getbbox() is None:
        raise Refusal("bad_picture", "That picture is wholly transparent, so nobody would see it.")
    return encode_image(image)


def encode_image(image: Image.Image) -> Encoded:
    """For an RGBA image that is already in memory."""
    # A fresh image carries no metadata, and nothing stays hidden behind clear pixels.
    clean = Image.new("RGBA", image.size)
    clean.paste(image, mask=image.getchannel("A").point(lambda alpha: 255 if alpha else 0))
    png = io.BytesIO()
    (clean.convert("RGB") if clean.getchannel("A").getextrema()[0] == 255 else clean).save(png, "PNG", optimize=True)
    digest = hashlib.sha256(f"{clean.width}x{clean.height}".encode() + clean.tobytes()).hexdigest()
    return Encoded(digest, png.getvalue(), clean.width, clean.height)


def _decode(data: bytes, longest_side: int, most_pixels: int) -> Image.Image:
    """The first frame, upright, in sRGB with an alpha channel."""
    too_many = TooLarge(f"A picture may have {most_pixels // 1_000_000} megapixels at most. Save a smaller copy.")
    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as opened:
            if opened.width * opened.height > most_pixels:
                raise too_many
            opened.draft(None, (longest_side * 2, longest_side * 2))
            ImageOps.exif_transpose(opened, in_place=True)
            image = _in_srgb(opened)
        image.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    except Refusal:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_many from None
    except UnidentifiedImageError:
        raise Refusal("bad_picture", _why_unknown(data)) from None
    except Exception:  # Pillow's decoders raise errors of many kinds for a damaged file.
        raise Refusal("bad_picture", "That picture is damaged or cut short. Save it again, and retry.") from None
    return image


def _in_srgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        return _from_sixteen_bits(image)
    plain = image.convert("RGBA")
    if profile := image.info.get("icc_profile"):
        source = image if image.mode in ("CMYK", "L") else plain.convert("RGB")
        try:
            matched = ImageCms.profileToProfile(
                source, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode="RGB"
            )
        except ImageCms.PyCMSError:
            # Browsers ignore a broken profile too.
            matched = None
        if matched is not None:
            matched.putalpha(plain.getchannel("A"))
            return matched
    return plain


def _from_sixteen_bits(image: Image.Image) -> Image.Image:
    """Pillow's own conversion would clip every grey above 255 to white."""
    wide = image.convert("I")
    plain = wide.point(lambda grey: grey / 257).convert("L").convert("RGBA")
    if (clear := image.info.get("transparency")) is not None:
        plain.putalpha(wide.point([0 if grey == clear else 255 for grey in range(65536)], "L"))
    return plain


def _why_unknown(data: bytes) -> str:
    if not data:
        return "That file is empty. Choose a picture."
    if b"<svg" in data[:4096].lower():
        return "An SVG can carry scripts, so it is not accepted. Export it as a PNG."
    return f"That file is not a {KINDS} picture. Save it as one of those."
