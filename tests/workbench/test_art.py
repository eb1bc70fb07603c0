"""Admins' own pictures for weapons, counters and units."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.support.pages import count_queries, words
from tests.support.pictures import picture_file
from uploads.models import Art, Picture


@pytest.fixture
def upload(staff):
    def put(place, data=None, game="arena"):
        return staff.put(f"/api/v1/games/{game}/art/{place}/", data or picture_file(), content_type="image/png")

    return put


def test_an_upload_shows_wherever_the_drawing_did(upload, browse, owner, marines, live_match):
    [weapon], [face] = (upload(place).json()["pictures"] for place in ("weapons/rifle", "counters/marines-2"))
    player = browse(owner)
    for page in ("/games/arena/rules/", "/games/arena/print/", live_match.get_absolute_url()):
        text = player.get(page).text
        assert weapon in text, page
        assert face in text, page
    assert weapon in player.get(f"/teams/{marines.pk}/shop/").text
    assert face in player.get(f"/teams/{marines.pk}/").text
    assert Image.open(io.BytesIO(browse().get(weapon).content)).size == (192, 192)


def test_a_unit_keeps_its_sides_apart_whatever_the_picture(upload, client):
    blue, red = upload("units/tank", picture_file("red"), "paperfield").json()["pictures"]
    sheets = client.get("/games/paperfield/print/").text
    assert blue in sheets
    assert red in sheets
    blue, red = (Image.open(io.BytesIO(client.get(url).content)).convert("RGBA") for url in (blue, red))
    rim, corner = (96, 18), (16, 16)
    assert (blue.getpixel(rim), red.getpixel(rim)) == ((58, 118, 201, 255), (217, 85, 63, 255))
    assert (blue.getpixel(corner)[3], red.getpixel(corner)[3]) == (0, 255)


def test_a_page_reads_the_art_once(upload, client):
    before = count_queries(client, "/games/arena/print/")
    for place in ("weapons/rifle", "weapons/sword", "counters/zombies-1"):
        upload(place)
    assert count_queries(client, "/games/arena/print/") == before < 12


def test_a_picture_is_deleted_once_nothing_uses_it(upload, staff, client):
    [shared] = upload("weapons/rifle").json()["pictures"]
    upload("weapons/sword")
    upload("weapons/rifle", picture_file("navy"))
    assert client.get(shared).status_code == 200
    for slug in ("rifle", "sword"):
        assert staff.delete(f"/api/v1/games/arena/art/weapons/{slug}/").status_code == 204
    assert not Picture.objects.exists()
    assert "weapons/rifle.svg" in client.get("/games/arena/rules/").text


@pytest.mark.parametrize(
    ("place", "data", "status", "says"),
    [
        ("weapons/rifle", b"<svg xmlns='http://www.w3.org/2000/svg'/>", 400, "SVG"),
        ("weapons/rifle", picture_file()[:60], 400, "damaged"),
        ("weapons/spork", picture_file(), 404, "no such thing"),
        ("rosters/marines", picture_file(), 404, "no such thing"),
    ],
    ids=["svg", "cut short", "no such row", "no art in that table"],
)
def test_a_bad_upload_says_why_and_keeps_nothing(upload, place, data, status, says):
    answer = upload(place, data)
    assert answer.status_code == status
    assert says in answer.json()["detail"]
    assert not Picture.objects.exists()


def test_the_page_uploads_refuses_and_removes(browse, designer):
    admin, url = browse(designer), "/workbench/arena/art/weapons/rifle/"
    assert "Rifle has its new picture" in words(
        admin.post(url, {"picture": SimpleUploadedFile("a.png", picture_file())}, follow=True)
    )
    kept = Art.objects.get().picture_id
    assert "Rifle keeps its picture" in words(
        admin.post(url, {"picture": SimpleUploadedFile("a.png", b"text")}, follow=True)
    )
    assert Art.objects.get().picture_id == kept
    admin.post(url, {"remove": "1"})
    assert not Art.objects.exists()
