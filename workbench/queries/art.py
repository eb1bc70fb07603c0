"""A game's art as admins see it: what is shown now, and what a draft would show."""

from typing import NamedTuple

from games.queries.art import drawings_of, drawn_url, tables_with_art
from games.rules.basics import Json
from games.tables.current import current_rows, tables_of
from uploads.models import Art, picture_url
from workbench.models import Draft
from workbench.queries.drafts import drafted_rows


class Portrayed(NamedTuple):
    """One row's art."""

    table: str
    row: str
    name: str
    # The heading that it stands under.
    group: str
    uploaded: bool
    # One address, or one for each side.
    pictures: list[str]


class ArtChange(NamedTuple):
    table: str
    row: str
    name: str
    before: list[str]
    after: list[str]
    # False if the draft goes back to the drawn art.
    uploaded: bool
    # Whether someone has changed this art since the draft was made.
    overtaken: bool


def uploads_of(game: str) -> dict[tuple[str, str], Art]:
    return {(art.table, art.row): art for art in Art.objects.filter(game=game)}


def gallery(game: str) -> list[Portrayed]:
    rows, uploads, found = current_rows(game), uploads_of(game), []
    for table in (tables_of(game)[key] for key in tables_with_art(game)):
        for key, row in rows[table.key].items():
            art, group = uploads.get((table.key, key)), table.group_of(key, rows) or table.label
            pictures = _addresses(game, table.key, key, row, art.framed if art else {})
            found.append(Portrayed(table.key, key, table.name_of(key, row), group, art is not None, pictures))
    return found


def art_changes(draft: Draft) -> list[ArtChange]:
    if not draft.art:
        return []
    game, uploads, found = draft.game, uploads_of(draft.game), []
    rows = drafted_rows(draft, current_rows(game))
    for table in tables_with_art(game):
        for key, row in rows[table].items():
            if (new := draft.art.get(table, {}).get(key)) is None:
                continue
            now = uploads.get((table, key))
            overtaken = (now.picture_id if now else "") not in (new["seen"], new["picture"])
            before = _addresses(game, table, key, row, now.framed if now else {})
            after = _addresses(game, table, key, row, new["framed"])
            name = tables_of(game)[table].name_of(key, row)
            found.append(ArtChange(table, key, name, before, after, bool(new["picture"]), overtaken))
    return found


def _addresses(game: str, table: str, key: str, row: Json, framed: dict[str, str]) -> list[str]:
    return [
        picture_url(framed[drawing.name]) if drawing.name in framed else drawn_url(game, drawing)
        for drawing in drawings_of(game, table, key, row)
    ]
