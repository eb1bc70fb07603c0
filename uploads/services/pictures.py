"""Keeping pictures. The caller checks who may upload, and saves the picture in the transaction of what uses it."""

from uploads.models import Picture
from uploads.services.encoding import Encoded


def save_picture(encoded: Encoded) -> Picture:
    """The same picture is kept once, however often it is saved."""
    fields = {"png": encoded.png, "width": encoded.width, "height": encoded.height}
    return Picture.objects.get_or_create(digest=encoded.digest, defaults=fields)[0]
