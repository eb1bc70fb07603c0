"""Play from here."""

import pytest

from accounts.models import User
from leagues.services.create import configure
from matches.access import find_match, private_among
from matches.models import Match
from teams.models import LedgerEntry, Result
from tests.leagues.club import Club
from tests.reviews.support import play_out
from tests.support.matches import resign


def play(client, match, **changes):
    body = {"seq": 5, "side": "blue", "level": "easy"} | changes
    return client.post(f"/api/v1/matches/{match.code}/review/play/", body, format="json")


def test_it_starts_at_the_turning_point_where_the_experts_move_can_be_played(api, review_of, resigned, outsider):
    point = review_of(resigned)["turning_points"][-1]

    friendly = play(api(outsider), resigned, seq=point["seq"], side=point["side"]).json()

    assert (friendly["position"], friendly["you"]) == (point["position"], [point["side"]])
    for seq, action in enumerate(point["expert"]["actions"]):
        body = {"seq": seq, "action": action}
        assert api(outsider).post(f"/api/v1/matches/{friendly['id']}/actions/", body, format="json").status_code == 200


def test_its_dice_are_not_those_that_the_finished_match_has_made_public(api, resigned, owner):
    first, second = (find_match(play(api(owner), resigned).json()["id"]) for _ in range(2))

    assert len({resigned.secret, first.secret, second.secret}) == 3
    for end in ("", "record/", "frames/"):
        assert first.secret not in api(owner).get(f"/api/v1/matches/{first.code}/{end}").text


def test_it_moves_no_money_counts_for_nothing_and_has_its_own_review_once_over(api, review_of, resigned, owner):
    books = LedgerEntry.objects.count(), Result.objects.count()
    friendly = play_out(play(api(owner), resigned).json()["id"], steps=20)
    assert api(owner).get(f"/api/v1/matches/{friendly.code}/review/").status_code == 409
    assert play(api(owner), friendly).status_code == 409

    resign(friendly, owner)

    assert (LedgerEntry.objects.count(), Result.objects.count()) == books
    assert not friendly.listed
    assert review_of(friendly)["chances"][-1] == 0


def test_a_stranger_plays_as_a_guest_and_is_led_back_to_the_review(client, resigned):
    review = f"/matches/{resigned.code}/review/"

    page = client.post(f"{review}play/", {"seq": 5, "side": "red", "level": "expert"}).url

    friendly = Match.objects.get(kind=Match.Kind.POSITION)
    assert page == friendly.get_absolute_url()
    assert friendly.seat("red").user.is_guest
    assert friendly.seat("blue").team.computer == "expert"
    resign(friendly, friendly.seat("red").user)
    assert f'href="{review}"' in client.get(f"{page}?slots").text


@pytest.mark.parametrize(
    "changes", [{"seq": -1}, {"seq": 10**30}, {"seq": "x"}, {"seq": ""}, {"side": "green"}, {"level": "god"}]
)
def test_a_bad_choice_is_refused_and_starts_nothing(api, browse, live_match, owner, changes):
    resign(live_match, owner)
    form = {"seq": 0, "side": "blue", "level": "easy"} | changes

    assert play(api(owner), live_match, **form).status_code == 400
    assert browse(owner).post(f"/matches/{live_match.code}/review/play/", form).status_code == 400
    assert (Match.objects.count(), User.objects.count()) == (1, 2)


def test_there_is_no_playing_on_from_the_end(api, resigned, owner):
    assert play(api(owner), resigned, seq=resigned.seq).json()["code"] == "game_over"
    assert Match.objects.count() == 1


def test_a_private_leagues_review_and_whatever_is_played_on_from_it_are_shut_to_outsiders(
    api, review_of, owner, outsider, monkeypatch
):
    monkeypatch.setattr("matches.clocks.site_is_up", lambda: True)
    club = Club(owner)
    club.join("North")
    club.join("South")
    match = club.win_online("North", "South")
    review_of(match, outsider)
    first = find_match(play(api(owner), match, seq=0).json()["id"])
    resign(first, owner)
    second = find_match(play(api(owner), first, seq=0).json()["id"])
    routes = [f"{match.code}/review/", f"{first.code}/", f"{second.code}/record/"]

    def answers(user):
        return {api(user).get(f"/api/v1/matches/{route}").status_code for route in routes}

    assert answers(outsider) == {200}
    configure(owner, club.league, public=False)

    assert (answers(outsider), answers(None), answers(owner)) == ({404}, {404}, {200})
    assert play(api(outsider), match, seq=0).status_code == 404
    assert private_among([second.pk]) == [second.pk]
