import io
import random
import struct
import zlib

import pytest
from django import forms
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageCms, PngImagePlugin

from core.refusals import Refusal
from tests.support.pictures import picture_file, saved
from uploads.forms import PictureField
from uploads.models import Picture
from uploads.services.encoding import MOST_BYTES, encode_picture
from uploads.services.pictures import save_picture


def kept(data, **options):
    return Image.open(io.BytesIO(encode_picture(data, **options).png))


def noise(size, mode="RGBA"):
    return Image.frombytes(mode, size, random.Random(1).randbytes(size[0] * size[1] * len(mode)))


def claiming(width, height):
    """A tiny PNG whose header says that it is of this size."""
    data = picture_file()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "options", "expected"),
    [
        ("RGB", (200, 0, 0), "JPEG", {}, (200, 0, 0, 255)),
        ("CMYK", (0, 255, 255, 0), "JPEG", {}, (255, 0, 0, 255)),
        ("RGB", (0, 0, 200), "GIF", {}, (0, 0, 200, 255)),
        ("RGBA", (0, 200, 0, 128), "WEBP", {"lossless": True}, (0, 200, 0, 128)),
        ("LA", (90, 40), "PNG", {}, (90, 90, 90, 40)),
        ("1", 1, "PNG", {}, (255, 255, 255, 255)),
        ("I;16", 0x8080, "PNG", {}, (128, 128, 128, 255)),
        ("I;16", 0x8080, "PNG", {"transparency": 7}, (128, 128, 128, 255)),
        ("RGB", (9, 99, 199), "PNG", {"icc_profile": b"broken"}, (9, 99, 199, 255)),
    ],
)
def test_every_mode_keeps_its_colour(mode, colour, kind, options, expected):
    image = kept(saved(Image.new(mode, (16, 16), colour), kind, **options))
    assert image.format == "PNG"
    assert image.convert("RGBA").getpixel((8, 8)) == pytest.approx(expected, abs=2)


def test_a_photo_is_turned_upright():
    photo, exif = Image.new("RGB", (40, 20), "white"), Image.Exif()
    photo.paste("black", (0, 0, 20, 20))
    exif[0x0112] = 6
    image = kept(saved(photo, "JPEG", exif=exif)).convert("L")
    assert image.size == (20, 40)
    assert image.getpixel((10, 5)) < 20 < 235 < image.getpixel((10, 35))


def test_only_the_pixels_are_kept():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Address", "my house")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    image = Image.new("RGBA", (2, 1), (10, 20, 30, 255))
    image.putpixel((1, 0), (77, 88, 99, 0))
    encoded = encode_picture(saved(image, pnginfo=notes, icc_profile=profile) + b"<script>")
    opened = Image.open(io.BytesIO(encoded.png))
    assert opened.info == {}
    assert b"script" not in encoded.png
    assert opened.tobytes() == bytes([10, 20, 30, 255, 0, 0, 0, 0])


@pytest.mark.parametrize("kind", ["GIF", "PNG"])
def test_an_animation_keeps_its_first_frame(kind):
    first, second = (Image.new("RGB", (8, 8), colour) for colour in ("red", "blue"))
    image = kept(saved(first, kind, save_all=True, append_images=[second]))
    assert (image.n_frames, image.getpixel((0, 0))) == (1, (255, 0, 0))


def test_a_large_picture_is_shrunk_once_and_then_stays_the_same():
    encoded = encode_picture(saved(noise((200, 100))), 64)
    assert (encoded.width, encoded.height) == (64, 32)
    assert encode_picture(encoded.png, 64) == encoded


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"", "empty"),
        (b'<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>', "SVG"),
        (b"name,price", "not a PNG, JPEG, GIF or WebP"),
        (picture_file(kind="TIFF"), "not a PNG, JPEG, GIF or WebP"),
        (saved(noise((50, 50)))[:2000], "damaged"),
        (saved(noise((50, 50), "RGB"), "JPEG")[:1000], "damaged"),
        (claiming(5000, 5000), "16 megapixels"),
        (claiming(60000, 60000), "16 megapixels"),
        (bytes(MOST_BYTES + 1), "3 MB"),
        (saved(Image.new("RGBA", (4, 4))), "transparent"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_refused_with_its_cause(data, says):
    with pytest.raises(Refusal, match=says):
        encode_picture(data)


def test_the_form_field_shows_a_refusal_and_may_be_left_empty():
    with pytest.raises(forms.ValidationError, match="SVG"):
        PictureField().clean(SimpleUploadedFile("logo.png", b"<svg/>"))
    assert PictureField(required=False).clean(None) is None
    assert PictureField(longest_side=20).clean(SimpleUploadedFile("logo.png", picture_file())).width == 20


@pytest.mark.django_db
def test_a_picture_is_kept_once_and_served_for_good(client):
    encoded = encode_picture(picture_file())
    picture = save_picture(encoded)
    save_picture(encode_picture(picture_file(kind="GIF")))
    assert Picture.objects.count() == 1
    response = client.get(picture.url)
    assert (response.content, response["Content-Type"]) == (encoded.png, "image/png")
    assert "immutable" in response["Cache-Control"]
    assert client.get("/uploads/nothing.png").status_code == 404
