import re
from html import unescape
from io import BytesIO
from unittest.mock import patch

import pytest
from limits import parse
from PIL import Image, ImageChops

from core.rate_limits import LIMITS, forget_uses
from leagues.services import create, seasons
from matches.services.challenges import invite
from players.pictures import lettering
from players.pictures.backdrop import backdrop
from players.pictures.card import Card, Words
from players.pictures.drawing import LEFT, RIGHT, draw_png
from players.pictures.lettering import BODY, DISPLAY, legible


def tags(response):
    found = re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)">', response.text)
    return {name: unescape(content) for name, content in found}


@pytest.fixture
def finished(rivals):
    club = rivals()
    club.match = club.win_online("Aces", "Bats")
    seasons.end_stage(club.organiser, club.season)
    league = club.league.get_absolute_url()
    club.titles = {
        league: "Tuesday Club",
        f"{league}results/": "Tuesday Club",
        f"/leagues/join/{club.league.invitation}/": "Tuesday Club",
        f"{league}recap/": "Tuesday Club: Season 1 recap",
        club["Aces"].team.get_absolute_url(): "Aces",
        club.match.get_absolute_url(): "Aces v Bats",
    }
    return club


@pytest.fixture
def only_the_sites_fonts(monkeypatch):
    monkeypatch.setattr(lettering, "system_fonts", tuple)
    lettering._file_with.cache_clear()
    yield
    lettering._file_with.cache_clear()


def test_each_kind_of_link_has_a_title_and_a_picture(finished, browse):
    for address, title in (finished.titles | {"/players/owner/": "owner"}).items():
        found = tags(browse().get(address))
        assert found["title"] == title
        assert found["image"].startswith("http://testserver/")
        picture = Image.open(BytesIO(browse().get(found["image"]).content))
        assert (picture.format, picture.size) == ("PNG", (int(found["image:width"]), int(found["image:height"])))


def test_nothing_of_a_private_league_unfurls_even_for_a_member_or_from_the_cache(finished, owner, browse):
    pictures = {tags(browse().get(address))["image"] for address in finished.titles}
    marks = {picture: browse().get(picture)["ETag"] for picture in pictures}
    create.configure(finished.organiser, finished.league, public=False)
    for reader in (browse(), browse(owner)):
        assert [address for address in finished.titles if tags(reader.get(address))] == []
        for picture, mark in marks.items():
            assert reader.get(picture, headers={"If-None-Match": mark}).status_code == 404


def test_a_challenge_unfurls_with_the_sites_public_address(owner, opponent, marines, browse, settings):
    settings.PUBLIC_URL = "https://club.example"
    marines.name = '"><script>x</script>'
    marines.save()
    match = invite(owner, opponent, marines)
    found = tags(browse().get(f"/play/{match.code}/"))
    assert found["title"] == '"><script>x</script> challenges opponent'
    assert found["image"].startswith(f"https://club.example/matches/{match.code}/picture.png")


def test_a_picture_is_drawn_once_and_again_when_what_it_says_changes(finished, browse):
    page = f"/leagues/{finished.league.pk}/recap/"
    address = tags(browse().get(page))["image"]
    with patch("players.views.pictures.draw_png", wraps=draw_png) as drawing:
        first = browse().get(address)
        assert browse().get(f"{address}&other=1").content == first.content
        assert browse().get(address, headers={"If-None-Match": first["ETag"]}).status_code == 304
        assert drawing.call_count == 1
    finished.correct(finished.match.result, winner="red")
    assert tags(browse().get(page))["image"] != address
    assert browse().get(address).content != first.content


@pytest.mark.parametrize(("kind", "caller"), [("picture", "127.0.0.1"), ("drawing", "site")])
def test_pictures_are_rate_limited(owner, opponent, browse, settings, monkeypatch, kind, caller):
    settings.RATE_LIMITS = True
    monkeypatch.setitem(LIMITS, kind, (parse("1/hour"), "Too many."))
    assert [browse().get(f"/players/{each}/picture.png").status_code for each in (owner, opponent)] == [200, 429]
    forget_uses(kind, caller)


@pytest.mark.parametrize("face", [DISPLAY, BODY])
@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Åsa's Rödluvor", "Åsa's Rödluvor"),
        ("Łódź Żółwie", "Łódź Żółwie"),
        ("Zombies 🧟 United", "Zombies United"),
        ("🧟", "A team"),
        ("東京ゾンビ", "A team"),
        ("東京 2", "A team"),
        ("זומבים", "A team"),
    ],
)
def test_a_name_that_no_font_can_spell_gives_way_to_a_stand_in(only_the_sites_fonts, face, name, drawn):
    assert legible(Words(name, "A team"), face) == drawn


@pytest.mark.parametrize("name", ["W" * 150, "Wide Words " * 12, "x"])
def test_words_keep_to_their_side_of_the_picture(name):
    words = Words(name)
    picture = Image.open(BytesIO(draw_png(Card("duel", words, (words, words), ((words, "12 pts"),) * 3))))
    left, _, right, _ = ImageChops.difference(picture, backdrop("duel")).getbbox()
    assert left >= LEFT - 5 and right <= RIGHT + 5
