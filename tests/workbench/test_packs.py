"""A game's tables, art and boards as one file."""

import io
import json
import zipfile
from contextlib import contextmanager

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from core.refusals import Refusal
from games.models import Board
from games.queries.art import uploaded_art
from games.rules.registry import rulebook
from games.services import save_board
from games.tables.current import current_rows, printed_rows
from games.tables.editing import apply_edits
from tests.leagues.club import refused
from tests.support.pages import words
from tests.support.pictures import picture_file
from uploads.models import Picture
from uploads.services.encoding import encode_picture
from workbench.models import Draft
from workbench.services.art import upload_art
from workbench.services.drafts import catch_up, discard, publish
from workbench.services.packs import export_pack, import_pack

FLAMER = {"name": "Flamer", "kind": "gun", "price": 120, "strength": 3, "range": 3, "effects": "pierce 1"}
VEST = {"name": "Vest", "kind": "gear", "price": 30, "strength": 0, "effects": "armour 1"}
DESIGNS = {
    "arena": (
        {
            "weapons": {"flamer": FLAMER, "vest": VEST, "rifle": {"price": 70}},
            "rosters": {"robots": {"name": "Robots"}, "elves": {"name": "Elves"}},
            "counters": {"robots-2": {"name": "Åsa 東京", "hp": 12}},
        },
        [("weapons", "flamer"), ("counters", "robots-2")],
        {},
    ),
    "paperfield": (
        {
            "units": {"mortar": {"name": "Mortar", "reach": 11, "strength": 2}},
            "dice": {"movement": {"faces": ["tool", 1, 2, 3, 4, 5]}},
        },
        [("units", "mortar")],
        {"force": {"mortar": 2}},
    ),
}


@contextmanager
def another_site():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def paint(user, game, table, row, colour="teal"):
    upload_art(user, game, table, row, encode_picture(picture_file(colour)))


def design(user, game):
    edits, painted, layout = DESIGNS[game]
    apply_edits(user, game, edits)
    for table, row in painted:
        paint(user, game, table, row)
    save_board(user, game, "Our ground", rulebook(game).boards[0].layout | layout, public=True)


def state(game):
    return current_rows(game), uploaded_art(game), list(Board.objects.values_list("slug", "name", "layout", "public"))


@pytest.fixture
def pack(admin_user):
    with another_site():
        design(admin_user, "arena")
        return export_pack(admin_user, "arena")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def written(files=None, **manifest):
    text = json.dumps({"format": "paperworlds-pack", "version": 1, "game": "arena"} | manifest)
    return zipped({"pack.json": text} | (files or {}))


@pytest.mark.parametrize("game", DESIGNS)
def test_a_pack_makes_another_site_the_same_once_it_is_published(admin_user, game):
    with another_site():
        design(admin_user, game)
        theirs, data = state(game), export_pack(admin_user, game)
    draft = import_pack(admin_user, game, data)
    assert state(game) == (printed_rows(game), {}, [])
    publish(admin_user, Draft.objects.get(pk=draft.pk))
    assert state(game) == theirs
    assert export_pack(admin_user, game) == data
    with refused("nothing_new"):
        import_pack(admin_user, game, data)


@pytest.mark.parametrize("keep_others", [False, True])
def test_what_a_pack_lacks_is_retired_unless_it_is_kept(admin_user, pack, keep_others):
    apply_edits(admin_user, "arena", {"weapons": {"torch": FLAMER | {"name": "Torch"}}})
    paint(admin_user, "arena", "weapons", "sword")
    publish(admin_user, import_pack(admin_user, "arena", pack, keep_others))
    assert current_rows("arena")["weapons"]["torch"]["retired"] != keep_others
    assert ("weapons/sword" in uploaded_art("arena")) == keep_others


def test_a_pack_of_one_part_leaves_the_others_alone(admin_user, staff):
    design(admin_user, "arena")
    data = staff.get("/api/v1/games/arena/pack/export.zip?parts=tables").content
    assert list(unzipped(data)) == ["pack.json"]
    before = state("arena")
    apply_edits(admin_user, "arena", {"weapons": {"rifle": {"price": 10}}})
    draft = staff.post("/api/v1/games/arena/pack/import/", data, content_type="application/zip").json()
    assert (draft["edits"], draft["art"]) == ({"weapons": {"rifle": {"price": 70}}}, [])
    staff.post(f"/api/v1/workbench/drafts/{draft['id']}/publish/")
    assert state("arena") == before


def test_art_changed_since_the_draft_is_not_overwritten_unseen(admin_user):
    data = written({"a.png": picture_file()}, art={"weapons": {"rifle": "a.png"}})
    draft = import_pack(admin_user, "arena", data)
    paint(admin_user, "arena", "weapons", "rifle", "navy")
    theirs = uploaded_art("arena")
    with refused("edited_since"):
        publish(admin_user, draft)
    assert uploaded_art("arena") == theirs
    publish(admin_user, catch_up(admin_user, draft))
    assert uploaded_art("arena") != theirs
    assert Picture.objects.count() == 2


def test_a_discarded_pack_leaves_no_pictures(admin_user, pack):
    first, second = (import_pack(admin_user, "arena", pack) for _ in range(2))
    kept = Picture.objects.count()
    discard(admin_user, first)
    assert Picture.objects.count() == kept > 0
    discard(admin_user, second)
    assert not Picture.objects.exists()


def test_a_board_never_replaces_another_of_the_same_slug(admin_user):
    pit = {"slug": "pit", "name": "Our pit", "layout": rulebook("arena").boards[0].layout}
    publish(admin_user, import_pack(admin_user, "arena", written(boards=[pit])))
    assert Board.objects.get().slug.startswith("pit-")
    with refused("nothing_new"):
        import_pack(admin_user, "arena", written(boards=[pit]))


def test_a_hidden_board_is_neither_exported_nor_brought_out_again(admin_user, pack):
    publish(admin_user, import_pack(admin_user, "arena", pack))
    Board.objects.update(hidden=True)
    assert json.loads(unzipped(export_pack(admin_user, "arena"))["pack.json"])["boards"] == []
    publish(admin_user, import_pack(admin_user, "arena", pack))
    assert list(Board.objects.values_list("hidden", flat=True)) == [True, False]


def test_a_pack_that_was_unzipped_edited_and_zipped_again_reads_the_same(admin_user, pack):
    files = unzipped(pack)
    files["pack.json"] = files["pack.json"].decode().replace("\n", "\r\n").encode("utf-8-sig")
    again = zipped({f"My pack\\{name}": data for name, data in files.items()} | {"__MACOSX/._pack.json": b"\0"})
    one, other = (import_pack(admin_user, "arena", data) for data in (pack, again))
    assert (one.edits, one.art, one.boards) == (other.edits, other.art, other.boards)


RIFLE_ART = {"weapons": {"rifle": "a.png"}}
BAD_PACKS = {
    "not a zip": lambda: b"price,name",
    "one file called pack.json": lambda: zipped({"notes.txt": "hello"}),
    "not valid JSON, at line 2": lambda: zipped({"pack.json": '{\n"format" 1}'}),
    "ordinary compression": lambda: zipped(unzipped(written()), zipfile.ZIP_BZIP2),
    "1 MB at most, once unzipped": lambda: zipped({"pack.json": " " * 2_000_000}),
    "4 MB at most": lambda: bytes(5_000_000),
    "newer release": lambda: written(version=2),
    "is for Paperfield": lambda: written(game="paperfield"),
    "is for “Arena”, and this site’s games are: arena": lambda: written(game="Arena"),
    "unknown field `table`": lambda: written(table={}),
    "A gun needs a range": lambda: written(tables={"weapons": {"rifle": {"range": 0}}}),
    "no table called": lambda: written(tables={"spells": {}}),
    "does not hold it": lambda: written(art=RIFLE_ART),
    "a.png: ": lambda: written({"a.png": "words"}, art=RIFLE_ART),
    "2 megapixels at most": lambda: written({"a.png": picture_file(size=(2000, 1500))}, art=RIFLE_ART),
    "art for “spork”": lambda: written({"a.png": picture_file()}, art={"weapons": {"spork": "a.png"}}),
    "Its map “Void”": lambda: written(boards=[{"slug": "void", "name": "Void", "layout": {"rows": [3]}}]),
}


@pytest.mark.parametrize("says", BAD_PACKS)
def test_a_bad_pack_is_refused_with_its_cause(admin_user, says):
    with pytest.raises(Refusal) as caught:
        import_pack(admin_user, "arena", BAD_PACKS[says]())
    assert says in caught.value.detail
    assert not Draft.objects.exists()
    assert not Picture.objects.exists()


def test_the_page_shows_a_refusal_or_the_draft(browse, designer, pack):
    def send(data):
        return words(
            browse(designer).post("/workbench/arena/pack/", {"file": SimpleUploadedFile("p.zip", data)}, follow=True)
        )

    assert "It is not a zip file" in send(b"words")
    draft = send(pack)
    assert all(part in draft for part in ("Flamer Added", "Åsa 東京", "Our ground", "Publish"))
