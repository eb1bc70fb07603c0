"""Admins' own pictures for weapons, counters and units."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from django.db import transaction
from django.db.models import ProtectedError

from accounts.access import require_admin
from accounts.models import User
from core.refusals import Missing
from games.queries.art import drawings_of, tables_with_art
from games.rules.basics import Json
from games.tables.current import current_rows
from games.tables.editing import lock_tables
from uploads.models import Art, Picture
from uploads.services.encoding import Encoded
from uploads.services.pictures import save_picture
from workbench.models import Draft
from workbench.services.art_frames import framed


class Prepared(NamedTuple):
    """An upload with the pictures that are made from it. Making them is slow, so it comes before any write."""

    picture: Encoded
    framed: dict[str, Encoded]

    @classmethod
    def of(cls, game: str, table: str, key: str, row: Json, picture: Encoded) -> "Prepared":
        return cls(picture, {each.name: framed(picture, each.frame) for each in drawings_of(game, table, key, row)})

    def save(self) -> Json:
        """Keeps the pictures, and gives what `put_art` takes."""
        digests = {name: save_picture(each).digest for name, each in self.framed.items()}
        return {"picture": save_picture(self.picture).digest, "framed": digests}


def row_with_art(game: str, table: str, key: str) -> Json:
    row = current_rows(game)[table].get(key) if table in tables_with_art(game) else None
    if row is None:
        raise Missing("no_such_row", "This game has no such thing to give a picture to.")
    return row


def upload_art(user: User, game: str, table: str, key: str, picture: Encoded) -> None:
    require_admin(user)
    prepared = Prepared.of(game, table, key, row_with_art(game, table, key), picture)
    with transaction.atomic():
        lock_tables(user, game)
        put_art(game, table, key, prepared.save())


@transaction.atomic
def remove_art(user: User, game: str, table: str, key: str) -> None:
    """Go back to the drawn art."""
    lock_tables(user, game)
    row_with_art(game, table, key)
    put_art(game, table, key, {})


def put_art(game: str, table: str, key: str, saved: Json) -> None:
    """For a caller that has locked the tables. With no `picture` in `saved`, the drawn art comes back."""
    replaced = Art.objects.filter(game=game, table=table, row=key).values("picture", "framed").first()
    if saved.get("picture"):
        values = {"picture_id": saved["picture"], "framed": saved["framed"]}
        Art.objects.update_or_create(game=game, table=table, row=key, defaults=values)
    else:
        Art.objects.filter(game=game, table=table, row=key).delete()
    if replaced:
        forget_pictures([dict(replaced)])


def forget_pictures(art: Iterable[Json]) -> None:
    """Delete the pictures of this art that no other art, open draft or setting uses. The tables must be locked."""
    in_use: list[Json] = [dict(each) for each in Art.objects.values("picture", "framed")]
    for drafted in Draft.objects.filter(published_at=None).values_list("art", flat=True):
        in_use += art_in(drafted)
    for digest in _digests(art) - _digests(in_use):
        with suppress(ProtectedError):
            Picture.objects.filter(pk=digest).delete()


def art_in(drafted: Json) -> list[Json]:
    return [art for rows in drafted.values() for art in rows.values()]


def _digests(art: Iterable[Json]) -> set[str]:
    return {digest for each in art for digest in (each["picture"], *each["framed"].values())}
