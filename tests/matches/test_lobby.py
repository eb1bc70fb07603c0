import pytest
from django.test import Client

from accounts.models import User
from games.rules.registry import GAMES
from matches.models import Match
from matches.services import seating
from teams.models import Circuit, Team
from teams.services import shop
from teams.services.create import create_team
from tests.support.matches import resign, start_match
from tests.support.pages import count_queries, form_defaults, words

pytestmark = pytest.mark.django_db


def challenge(client, game="arena", **choices):
    url = f"/play/new/?game={game}"
    blank = client.get(url).context
    return client.post(url, form_defaults(blank["form"], blank["options"]) | choices)


def get_ready(client, url, **fields):
    return client.post(url, form_defaults(*client.get(url).context["loadouts"].values()) | fields)


def seat_url(match):
    return f"/play/{match.code}/"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("opponent", ["computer", "screen"])
def test_a_newcomer_is_playing_after_two_buttons(client, game, opponent):
    seat = client.post("/play/now/", {"game": game, "opponent": opponent, "level": "hard"}).url
    match = Match.objects.get()
    assert match.commitment in client.get(seat).text
    assert get_ready(client, seat, seed="heads").url == match.get_absolute_url()
    match.refresh_from_db()
    assert (match.status, match.staked, match.listed, match.seat("blue").seed) == ("live", False, False, "heads")
    assert match.seat("red").team.computer == ("hard" if opponent == "computer" else "")


def test_playing_now_again_reuses_the_armed_team(browse, owner, marines):
    client = browse(owner)
    for _ in range(2):
        client.post("/play/now/", {"game": "arena", "opponent": "computer", "level": "easy"})
    (armed,) = owner.teams.exclude(pk=marines.pk)
    assert (armed.owned().count(), armed.seats.count()) == (11, 2)


def test_a_garbled_request_makes_no_guest(client):
    assert client.post("/play/now/", {"game": "chess"}).status_code == 400
    assert "no game called" in words(client.get("/play/new/?game=chess"))
    assert not User.objects.exists()


def test_a_challenge_carries_every_choice(browse, owner, marines):
    choices = {"opponent": "friend", "side": "red", "stakes": "friendly", "clock": "live", "minutes": 5, "increment": 3}
    challenge(browse(owner), **choices, map="pit", mode="orbs", orbs=5, rules="own", round_limit="")
    match = Match.objects.get()
    assert (match.listed, match.staked, match.seat("red").team) == (False, False, marines)
    assert match.clock == {"kind": "live", "minutes": 5, "increment": 3}
    assert {"map": "pit", "mode": "orbs", "orbs": 5, "round_limit": None}.items() <= match.options.items()


def test_a_link_preselects_the_team_its_usual_colour_and_the_map(browse, opponent, zombies):
    create_team(opponent, "Newer", "arena")
    page = browse(opponent).get(f"/play/new/?game=arena&team={zombies.pk}&map=pit")
    chosen = form_defaults(page.context["form"], page.context["options"])
    assert (chosen["team"], chosen["side"], chosen["map"]) == (zombies.pk, "red", "pit")
    assert "loser starts again with $100" in words(page)


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"clock": "correspondence", "days": 99}, "1 to 14 days"),
        ({"clock": "live", "minutes": 10**30}, "1 to 180 minutes"),
        ({"mode": "orbs", "orbs": 12}, "Each orb needs a gold square"),
        ({"team": 10**30}, "not one of your teams"),
    ],
)
def test_a_bad_challenge_is_explained_and_makes_nothing(client, choices, reason):
    assert reason in words(challenge(client, **choices))
    assert not (Match.objects.exists() or Team.objects.exists() or User.objects.exists())


def test_nobody_plays_with_anothers_team(browse, owner, outsider, marines, zombies):
    assert "not one of your teams" in words(challenge(browse(outsider), team=marines.pk))
    match = seating.open_match(owner, marines)
    assert browse(outsider).post(f"{seat_url(match)}join/", {"team": zombies.pk}).status_code == 400
    assert match.seats.count() == 1


def test_a_league_team_is_offered_a_friendly_and_refused_stakes(browse, owner):
    create_team(owner, "Ants", "arena", circuit=Circuit.objects.create(name="Club"))
    assert "for stakes only in Club" in words(challenge(browse(owner), stakes="staked"))
    challenge(browse(owner))
    assert not Match.objects.get().staked


def test_a_guest_joins_by_link_with_a_kit_and_the_match_starts(browse, owner, marines):
    rifle = shop.buy(owner, marines, "rifle")
    host, guest = browse(owner), browse()
    seat = challenge(host, opponent="friend").url
    assert f"http://testserver{seat}" in host.get(seat).text
    assert "Join as a guest" in words(guest.get(seat))
    guest.post(f"{seat}join/")
    assert get_ready(host, seat, **{f"item-{rifle.pk}": 4}).url == seat
    get_ready(guest, seat)
    match = Match.objects.get()
    assert (match.status, match.seat("red").team.roster) == ("live", "zombies")
    assert match.setup.data["blue"][3]["gear"] == ["rifle"]
    assert browse().get(seat).url == match.get_absolute_url()


def test_joining_too_late_leaves_no_team_behind(browse, owner, opponent, outsider, marines, zombies):
    match = seating.join(opponent, seating.open_match(owner, marines), zombies)
    assert "has both its teams" in words(browse(outsider).post(f"{seat_url(match)}join/"))
    assert not outsider.teams.exists()


def test_only_a_player_gets_ready_or_leaves(browse, owner, opponent, outsider, marines, zombies):
    url = seat_url(seating.join(opponent, seating.open_match(owner, marines), zombies))
    for client in (browse(outsider), browse()):
        assert "Both seats are taken" in words(client.get(url))
        assert client.post(url).status_code == 403
    assert browse(outsider).post(f"{url}leave/").status_code == 403
    assert "You have left" in words(browse(opponent).post(f"{url}leave/", follow=True))
    assert "called off" in words(browse(owner).post(f"{url}leave/", follow=True))
    assert "called off before it began" in words(browse().get(url))


def test_the_lobby_puts_your_turn_first_and_hides_private_matches(
    browse, owner, opponent, marines, zombies, live_match
):
    listed = seating.open_match(opponent, zombies, staked=False)
    private = seating.open_match(opponent, zombies, staked=False, listed=False)
    mine, theirs, public = (browse(user).get("/play/") for user in (owner, opponent, None))
    assert "<title>(1) Your turn" in mine.text
    assert mine.text.index(live_match.code) < mine.text.index(listed.code)
    assert "Their move" in words(theirs)
    assert "Watch : Tin Hats v Shamblers" in words(public)
    assert [private.code in page.text for page in (mine, theirs, public)] == [False, True, False]
    assert "Your move against Shamblers" in words(browse(owner).get("/"))


def test_the_lobby_is_redrawn_only_when_it_has_changed(browse, owner, opponent, live_match):
    client = browse(owner)
    seen = {"X-Seen": client.get("/play/").context["version"]}
    assert client.get("/play/", headers=seen).status_code == 204
    resign(live_match, opponent)
    assert "You won" in words(client.get("/play/", headers=seen))


def test_the_lobby_makes_no_more_queries_with_ten_times_the_data(browse, owner, opponent, outsider, marines, zombies):
    def grow():
        theirs = create_team(outsider, "Onlookers", "arena")
        create_team(owner, "Another", "arena", circuit=Circuit.objects.create(name="Club"))
        seating.open_match(outsider, theirs)
        start_match(theirs, zombies, staked=False)
        start_match(marines, zombies, staked=False)
        resign(start_match(marines, zombies, staked=False), opponent)

    client, urls = browse(owner), ["/", "/play/", "/play/new/"]
    grow()
    few = [count_queries(client, url) for url in urls]
    for _ in range(9):
        grow()
    assert [count_queries(client, url) for url in urls] == few


def shown_gear(client, url):
    (form,) = client.get(url).context["loadouts"].values()
    return [[item.weapon.slug for item in carrier.items] for carrier in form.carriers()]


@pytest.mark.parametrize("ready_by", ["page", "program"])
def test_gear_bought_or_moved_after_getting_ready_is_played_as_shown(
    browse, owner, opponent, marines, zombies, ready_by
):
    rifle = shop.buy(owner, marines, "rifle")
    match = seating.join(opponent, seating.open_match(owner, marines, staked=False), zombies)
    host = browse(owner)
    if ready_by == "page":
        get_ready(host, seat_url(match), **{f"item-{rifle.pk}": 1})
    else:
        seating.ready(owner, match, {"blue": [[rifle.pk]]})
    host.post(f"/teams/{marines.pk}/loadout/", {f"item-{rifle.pk}": 3})
    shop.buy(owner, marines, "sword")
    shown = shown_gear(host, seat_url(match))
    assert [piece["gear"] for piece in seating.ready(opponent, match).setup.data["blue"]] == shown
    assert (shown[0], shown[2]) == ((["sword"], ["rifle"]) if ready_by == "page" else (["rifle"], []))


def test_getting_ready_asks_again_if_the_opponents_money_has_changed(api, owner, opponent, marines, zombies):
    match = seating.join(opponent, seating.open_match(owner, marines), zombies)
    host, url = api(owner), seat_url(match)
    assert 'name="opponent_money" value="350"' in host.get(url).text
    shop.buy(opponent, zombies, "rifle")
    seating.ready(opponent, match)
    assert "now has $260, not $350" in words(host.post(url, {"opponent_money": 350}, format="multipart"))
    route = f"/api/v1/matches/{match.code}/ready/"
    assert host.post(route, {"opponent_money": 350}).json()["code"] == "money_changed"
    assert host.post(route, {"opponent_money": 260}).json()["status"] == "live"


def test_a_second_staked_challenge_is_on_hold_while_its_team_is_bound(browse, owner, opponent, marines, zombies):
    first, second = (seating.open_match(owner, marines) for _ in range(2))
    seating.join(opponent, first, zombies)
    assert second.code not in browse().get("/play/").text
    assert "On hold" in words(browse(owner).get("/play/"))
    invitation = words(browse().get(seat_url(second)))
    assert ("is on hold" in invitation, "Join as a guest" in invitation) == (True, False)
    seating.leave(opponent, first)
    assert second.code in browse().get("/play/").text


def test_a_stale_csrf_token_is_refused_in_plain_words(owner, live_match):
    client = Client(enforce_csrf_checks=True)
    client.force_login(owner)
    refusal = client.post(f"/api/v1/matches/{live_match.code}/resign/").json()
    assert (refusal["code"], refusal["detail"][:24]) == ("permission_denied", "This page is out of date")
