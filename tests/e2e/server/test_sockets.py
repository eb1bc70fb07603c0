import json
from contextlib import ExitStack
from functools import reduce
from operator import getitem
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.site import PATIENCE, Player, wait_until

END = {"type": "end"}


@pytest.fixture(scope="module")
def blue(site):
    return site.player()


@pytest.fixture(scope="module")
def red(site):
    return site.player()


@pytest.fixture
def match(blue, red):
    return blue.start_match(red)


def test_a_move_reaches_the_opponent_and_a_spectator(site, blue, red, match):
    with blue.socket(match) as ours, red.socket(match) as theirs, Player(site).socket(match) as stands:
        for socket in (ours, theirs, stands):
            socket.receive("state", seq=0)
        assert (ours.state["you"], stands.state["you"], theirs.state["legal_actions"]) == (["blue"], [], [])
        ours.send("action", seq=0, action=END)
        assert theirs.receive("state", seq=1)["legal_actions"] == red.get(f"matches/{match}/")["legal_actions"] != []
        assert stands.receive("state", seq=1)["position"]["turn"] == "red"
        assert stands.state["legal_actions"] == ours.receive("state", seq=1)["legal_actions"] == []


def test_a_plain_client_gets_one_message_for_each_that_it_sends(site, blue, red, match):
    url = f"ws://127.0.0.1:{site.port}/ws/matches/{match}/"
    with connect(url, proxy=None, additional_headers=blue.headers) as plain, red.socket(match) as theirs:
        theirs.receive("presence", sides=["blue", "red"])
        heard = [json.loads(plain.recv(PATIENCE))]
        for _ in range(2):
            plain.send(json.dumps({"type": "action", "seq": 0, "action": END}))
            heard.append(json.loads(plain.recv(PATIENCE)))
    assert [(message["type"], message["seq"]) for message in heard] == [("state", 0), ("state", 1), ("error", 1)]


def test_of_two_tabs_one_moves_and_the_other_is_told_why_not(blue, match):
    with blue.socket(match) as first, blue.socket(match) as second:
        actions = first.receive("state")["legal_actions"]
        first.send("action", seq=0, action=actions[0])
        first.receive("state", seq=1)
        second.send("action", seq=0, action=actions[1])
        assert second.receive("error")["code"] == "stale"
        assert wait_until(lambda: second.state.get("seq") or second.receive("state")["seq"], "it has the board") == 1
    assert blue.get(f"matches/{match}/")["seq"] == 1


def test_a_returning_player_is_sent_the_board_and_their_turn(blue, red, match):
    with red.socket(match) as socket:
        socket.receive("state", seq=0)
    blue.post(f"matches/{match}/actions/", {"seq": 0, "action": END})
    with red.socket(match) as socket:
        state = socket.receive("state")
    assert (state["seq"], state["turn"]) == (1, "red")
    assert {"side": "red", "type": "end"} in state["legal_actions"]


def test_a_waiting_host_hears_of_the_guest_the_start_and_the_payout(blue, red):
    match = blue.post("matches/", {"team": blue.team()["id"]})["id"]
    with blue.socket(match) as socket:
        socket.receive("state", status="open")
        red.post(f"matches/{match}/join/", {"team": red.team("Shamblers")["id"]})
        assert socket.receive("state", status="preparing")["seats"]["red"]["team"]["name"] == "Shamblers"
        red.post(f"matches/{match}/ready/")
        blue.post(f"matches/{match}/ready/")
        assert socket.receive("state", status="live")["scenery"]
        red.post(f"matches/{match}/resign/")
        assert socket.receive("state", status="finished")["result"]["money"]["blue"] == {"change": 350, "balance": 700}


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("not json", "malformed"),
        ('{"type": "action"}', "malformed"),
        ('{"type": "cheat"}', "malformed"),
        ('{"type": "action", "seq": 0, "action": {"type": "move", "to": "here"}}', "malformed"),
        ('{"type": "action", "seq": 0, "action": {"type": "timeout"}}', "illegal"),
        ('{"type": "action", "seq": 0, "action": {"side": "red", "type": "resign"}}', "not_your_side"),
        ("x" * 5000, "too_large"),
    ],
    ids=range(7),
)
def test_bad_messages_are_refused_and_the_socket_plays_on(blue, match, text, code):
    with blue.socket(match) as socket:
        socket.connection.send(text)
        assert socket.receive("error")["code"] == code
        socket.send("action", seq=0, action=END)
        socket.receive("state", seq=1)


def test_a_huge_frame_closes_the_socket(blue, match):
    with blue.socket(match) as socket, pytest.raises(ConnectionClosed, match="1009"):
        socket.connection.send("x" * 100_000)
        socket.receive("error")


def test_strangers_and_anonymous_callers_can_only_watch(site, match):
    for watcher in (site.player(), Player(site)):
        with watcher.socket(match) as socket:
            for kind, fields in (("action", {"seq": 0, "action": END}), ("undo", {}), ("chat", {"text": "hello"})):
                socket.send(kind, **fields)
                assert socket.receive("error")["code"] == "not_a_player"


def test_a_login_counts_only_from_the_sites_own_origin(site, blue, match):
    cookie = {"Cookie": f"sessionid={blue.session()}"}
    with blue.socket(match, additional_headers=cookie, origin=site.url) as socket:
        assert socket.receive("state")["you"] == ["blue"]
    for origin in (None, "http://elsewhere.example", "http://127.0.0.1:1", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            blue.socket(match, additional_headers=cookie, origin=origin)


def test_a_wrong_token_or_match_is_turned_away(site, blue, match):
    with pytest.raises(InvalidStatus, match="403"):
        Player(site, token="0" * 40).socket(match)
    for missing in ("nosuchmatch", "NO/SUCH"):
        with pytest.raises(InvalidStatus, match="403"):
            blue.socket(missing)


def test_chat_reaches_only_players_who_have_not_muted_it(site, blue, red, match):
    with blue.socket(match) as ours, red.socket(match) as theirs, Player(site).socket(match) as stands:
        assert ours.receive("presence", sides=["blue", "red"], spectators=1)
        ours.send("chat", text="<b>Good luck</b>")
        assert theirs.receive("chat")["message"]["text"] == "<b>Good luck</b>"
        red.post(f"matches/{match}/mute/", {"muted": True})
        blue.post(f"matches/{match}/chat/", {"text": "Still there?"})
        red.post(f"matches/{match}/chat/", {"text": "Your move"})
        assert theirs.receive("chat")["message"]["text"] == "Your move"
        stands.send("ping")
        assert stands.receive("chat", "pong")["type"] == "pong"


def test_presence_drops_a_player_who_leaves(blue, red, match):
    with blue.socket(match) as ours:
        with red.socket(match):
            ours.receive("presence", sides=["blue", "red"])
        assert ours.receive("presence")["sides"] == ["blue"]


def test_a_change_made_outside_the_server_is_pushed(site, blue, red, match):
    with blue.socket(match) as socket:
        socket.receive("state")
        site.shell(
            "from tests.support.matches import resign;"
            f"resign(Match.objects.get(code={match!r}), User.objects.get(username={red.username!r}))"
        )
        assert socket.receive("state", status="finished")["winner"] == "blue"


@pytest.mark.parametrize("game", ["arena", "paperfield"])
def test_the_computer_takes_its_turns(blue, game):
    match = blue.post("matches/", {"team": blue.team(game=game)["id"], "computer": "easy", "side": "red"})["id"]
    blue.post(f"matches/{match}/ready/")
    with blue.socket(match) as socket:
        while socket.receive("state")["position"]["round"] < 2:
            if socket.state["legal_actions"]:
                socket.send("action", seq=socket.state["seq"], action=END)
    assert any(step["side"] == "blue" for step in blue.get(f"matches/{match}/log/")["results"])


def with_changes(whole, changes):
    root = {"": whole}
    for path, value in changes:
        *parents, last = "", *path
        reduce(getitem, parents, root)[last] = value
    return root[""]


@pytest.mark.parametrize("game", ["arena", "paperfield"])
def test_a_socket_that_asks_is_sent_the_changes_to_the_advice_on_each_of_its_turns(site, blue, red, game):
    match, random = blue.start_match(red, game), Random(1)
    url = f"ws://127.0.0.1:{site.port}/ws/matches/{match}/?advice=1"
    players, advice, partial = {"blue": blue, "red": red}, {}, 0
    with ExitStack() as stack:
        sockets = {
            side: stack.enter_context(connect(url, proxy=None, additional_headers=player.headers))
            for side, player in players.items()
        }
        for seq in range(16):
            # Advice for the side that waits would be read here in place of its next state.
            states = {side: json.loads(socket.recv(PATIENCE)) for side, socket in sockets.items()}
            assert [(state["type"], state["seq"]) for state in states.values()] == [("state", seq)] * 2
            side = states["blue"]["turn"]
            told = json.loads(sockets[side].recv(PATIENCE))
            advice[side] = with_changes(advice.get(side), told["changes"])
            assert {"seq": told["seq"], "advice": advice[side]} == blue.get(f"matches/{match}/advice/")
            partial += all(path for path, _ in told["changes"])
            legal = states[side]["legal_actions"]
            action = legal[-1] if seq < 2 or seq % 5 == 0 else random.choice(legal)
            sockets[side].send(json.dumps({"type": "action", "seq": seq, "action": action}))
    assert partial == 14


def test_a_socket_that_asks_once_for_advice_is_sent_it_whole(blue, match):
    with blue.socket(match) as socket:
        socket.send("advice")
        assert socket.receive("advice") == {"type": "advice", **blue.get(f"matches/{match}/advice/")}
