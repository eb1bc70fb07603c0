"""Being told over a socket that a season or the lobby has changed."""

import pytest
from websockets.sync.client import connect

from tests.support.site import Player, Socket


def watch(player, *topics, path="changes"):
    url = f"ws://127.0.0.1:{player.site.port}/ws/{path}/?" + "&".join(f"topic={topic}" for topic in topics)
    return Socket(connect(url, proxy=None, additional_headers=player.headers).__enter__())


def found_league(organiser, **terms):
    """The league's route, and its season's topic."""
    league = organiser.post("leagues/", {"name": "Club", "game": "arena", **terms})
    route = f"leagues/{league['id']}/"
    return route, organiser.get(f"{route}seasons/")["results"][0]["topic"]


def test_a_visitor_is_told_of_each_change_to_a_season_even_one_that_nobody_announced(site):
    organiser = site.player()
    league, topic = found_league(organiser)
    with watch(Player(site), topic) as socket:
        versions = [socket.receive("changed", topic=topic)["version"]]
        organiser.post(f"{league}kept-teams/", {"name": "Moles"})
        versions.append(socket.receive("changed", topic=topic)["version"])
        site.shell(f"Season.objects.filter(pk={topic.split(':')[1]}).update(revision=99)")
        versions.append(socket.receive("changed", topic=topic)["version"])
    assert len(set(versions)) == 3


def test_a_private_season_is_refused_like_one_that_does_not_exist_also_once_it_becomes_private(site):
    organiser = site.player()
    league, topic = found_league(organiser)
    with watch(site.player(), topic) as stranger, watch(organiser, topic) as member:
        stranger.receive("changed"), member.receive("changed")
        assert organiser.request("PATCH", league, {"public": False}).is_success
        assert member.receive("changed", "refused")["type"] == "changed"
        assert stranger.receive("changed", "refused") == {"type": "refused", "topic": topic}
    for name in (topic, "season:999999", "season:x", "season", "weather"):
        with watch(Player(site), name) as socket:
            assert socket.receive("changed", "refused") == {"type": "refused", "topic": name}


def test_the_lobby_hears_of_a_match_starting_and_ending_but_not_of_its_moves(own_site):
    blue, red = own_site.player(), own_site.player()
    match = blue.start_match(red)
    with watch(Player(own_site), "lobby") as socket:
        playing = socket.receive("changed")["version"]
        blue.post(f"matches/{match}/actions/", {"seq": 0, "action": {"type": "end"}})
        with pytest.raises(TimeoutError):
            socket.receive("changed", patience=1)
        red.post(f"matches/{match}/resign/")
        assert socket.receive("changed")["version"] != playing


def test_only_its_players_and_organisers_watch_a_fixture_and_only_its_owner_a_list(site):
    organiser, blue, red = site.player(), site.player(), site.player()
    league, _ = found_league(organiser, format="round_robin")
    for name, player in (("Ravens", blue), ("Wolves", red)):
        player.post(f"{league}entries/", {"name": name})
    organiser.post(f"{league}start/")
    fixture = f"fixture:{red.get('account/todo/')['results'][0]['fixture']}"
    with watch(red, path="me") as own:
        todo = f"todo:{own.receive('signed_in')['user']}"
    allowed = {fixture: (organiser, blue, red), todo: (red,)}
    for topic, watchers in allowed.items():
        for player in (organiser, blue, red, site.player(), Player(site)):
            with watch(player, topic) as socket:
                assert socket.receive("changed", "refused")["type"] == ("changed" if player in watchers else "refused")
