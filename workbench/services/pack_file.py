"""A pack as a file: a zip that holds `pack.json` and the pictures that it names. Nothing here reads the database."""

import io
import json
import posixpath
import zipfile
from typing import Any

import msgspec
from msgspec import Struct
from PIL import Image

from core.refusals import Refusal, TooLarge
from games.rules.basics import Json
from games.tables.base import Edits

FORMAT = "paperworlds-pack"
# Raise it when an earlier release would misread a pack, and go on reading the earlier ones.
VERSION = 1
MANIFEST = "pack.json"
MEGABYTE = 1024 * 1024
# With a form's own lines around it, this is within what the server accepts for any request.
MOST_BYTES = 4 * MEGABYTE - 64 * 1024
MOST_UNPACKED_BYTES = 16 * MEGABYTE
MOST_MANIFEST_BYTES = MEGABYTE
MOST_FILES = 1000
MOST_BOARDS = 200
MOST_PIXELS = 2_000_000
LIMITS = "A zip of up to 4 MB, as exported from this page on any site."
TOO_MANY_BYTES = "A pack may be 4 MB at most. Export its tables, art and boards as separate packs."


class PackedBoard(Struct, forbid_unknown_fields=True):
    slug: str
    name: str
    layout: Json


class Manifest(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A part that is left out is left alone by an import."""

    format: str
    version: int
    game: str
    tables: Edits | None = None
    # The name of a file in the zip, by table and row.
    art: dict[str, dict[str, str]] | None = None
    boards: list[PackedBoard] | None = None


def bad_pack(why: str) -> Refusal:
    return Refusal("bad_pack", f"This pack cannot be read. {why}")


def check_bytes(size: int) -> None:
    if size > MOST_BYTES:
        raise TooLarge(TOO_MANY_BYTES)


def write_pack(manifest: Manifest, pngs: dict[str, bytes]) -> bytes:
    """The same contents always give the same bytes. Lossless WebP keeps every pixel in less room than PNG."""
    files = {MANIFEST: msgspec.json.format(msgspec.json.encode(manifest), indent=1)}
    for name, png in pngs.items():
        picture = io.BytesIO()
        Image.open(io.BytesIO(png)).save(picture, "WEBP", lossless=True, exact=True)
        files[name] = picture.getvalue()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    if (
        packed.tell() > MOST_BYTES
        or len(files[MANIFEST]) > MOST_MANIFEST_BYTES
        or len(manifest.boards or ()) > MOST_BOARDS
    ):
        raise TooLarge(
            f"That would be too large for a site to import: a pack holds 4 MB and {MOST_BOARDS} boards at most. "
            "Leave out the art or the boards."
        )
    return packed.getvalue()


class PackReader:
    """Reads only the files that the manifest names, into memory, and never more of them than the limits allow."""

    def __init__(self, data: bytes) -> None:
        check_bytes(len(data))
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except Exception:  # For a damaged file, zipfile raises nearly every kind there is.
            raise bad_pack("It is not a zip file, or it is damaged.") from None
        entries = self._archive.infolist()
        if len(entries) > MOST_FILES:
            raise TooLarge(f"A pack may hold {MOST_FILES:,} files at most.")
        # Some tools on Windows write backslashes.
        self._entries = {entry.filename.replace("\\", "/"): entry for entry in entries}
        if len(self._entries) < len(entries):
            raise bad_pack("It holds two files of the same name.")
        self._left = MOST_UNPACKED_BYTES
        # Unzipping a pack and zipping it again puts it all in a folder.
        manifests = [name for name in self._entries if posixpath.basename(name) == MANIFEST]
        if len(manifests) != 1:
            raise bad_pack(f"It must hold one file called {MANIFEST}, and it has {len(manifests) or 'none'}.")
        self._folder = manifests[0].removesuffix(MANIFEST)
        self.manifest = _manifest(self.read(MANIFEST, MOST_MANIFEST_BYTES))

    def read(self, name: str, most: int) -> bytes:
        entry, shown = self._entries.get(self._folder + name), name[:80]
        if entry is None:
            raise bad_pack(f"It names the file {shown}, and does not hold it.")
        # The other methods cannot be stopped part of the way through.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or entry.flag_bits & 1:
            raise bad_pack("Zip it again with the ordinary compression, and with no password.")
        try:
            with self._archive.open(entry) as file:
                data = file.read(most + 1)
        except Exception:
            raise bad_pack(f"Its file {shown} is damaged.") from None
        self._left -= len(data)
        if len(data) > most:
            raise TooLarge(f"The pack’s file {shown} may be {most // MEGABYTE} MB at most, once unzipped.")
        if self._left < 0:
            raise TooLarge(f"A pack may be {MOST_UNPACKED_BYTES // MEGABYTE} MB at most, once unzipped.")
        return data


def _manifest(data: bytes) -> Manifest:
    try:
        # The standard reader takes whatever Notepad saves. Encoding it again finds what no database could keep.
        given: Any = msgspec.json.decode(msgspec.json.encode(json.loads(data)))
    except json.JSONDecodeError as error:
        raise bad_pack(f"{MANIFEST} is not valid JSON, at line {error.lineno}: {error.msg}.") from None
    except (ValueError, RecursionError, OverflowError):
        raise bad_pack(f"{MANIFEST} is not valid JSON in UTF-8.") from None
    if not isinstance(given, dict) or given.get("format") != FORMAT:
        raise bad_pack(f"Its {MANIFEST} is not one of Paperworlds’.")
    if type(given.get("version")) is int and given["version"] > VERSION:
        raise Refusal("newer_pack", "This pack is from a newer release. Upgrade this site, and import it again.")
    try:
        manifest = msgspec.convert(given, Manifest)
    except msgspec.ValidationError as error:
        raise bad_pack(f"In {MANIFEST}: {str(error)[:200]}.") from None
    if len(manifest.boards or ()) > MOST_BOARDS:
        raise TooLarge(f"A pack may hold {MOST_BOARDS} boards at most.")
    return manifest
