import json
import re

import msgspec
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from games.rules.record import MOST_BYTES
from matches.access import find_match
from matches.queries.records import record_of
from matches.services.seating import open_match
from teams.services.create import create_team
from tests.support.matches import act, start_match


def embedded(response, name):
    return json.loads(re.search(f'<script id="{name}" type="application/json">(.*?)</script>', response.text)[1])


def upload(client, content):
    return client.post(reverse("matches:open_record"), {"record": SimpleUploadedFile("match.json", content)})


@pytest.fixture
def record(live_match):
    act(live_match, {"type": "end"})
    return msgspec.to_builtins(record_of(find_match(live_match.code)))


def test_a_player_gets_their_actions_and_the_means_to_resign(client, owner, live_match):
    client.force_login(owner)
    response = client.get(live_match.get_absolute_url())
    assert {"side": "blue", "type": "end"} in embedded(response, "match")["legal_actions"]
    assert 'data-part="resign"' in response.text
    assert 'data-part="chat"' in response.text
    assert "no-store" in response["Cache-Control"]


def test_anyone_can_watch_but_gets_no_actions_chat_or_secret(client, outsider, live_match):
    anonymous = client.get(live_match.get_absolute_url())
    client.force_login(outsider)
    for response in (anonymous, client.get(live_match.get_absolute_url())):
        assert embedded(response, "match")["legal_actions"] == []
        assert 'data-part="resign"' not in response.text
        assert 'data-part="chat"' not in response.text
        assert live_match.secret not in response.text


def test_before_the_start_the_address_leads_to_the_seats(client, owner, marines):
    match = open_match(owner, marines)
    assert client.get(match.get_absolute_url())["Location"] == reverse("lobby:seat", args=[match.code])


def test_an_unknown_match_is_not_found(client, db):
    assert client.get(reverse("matches:detail", args=["nosuchmatch1"])).status_code == 404


def test_a_team_name_stays_text(client, owner, zombies):
    match = start_match(create_team(owner, "</script><b>x</b>", "arena", "marines"), zombies)
    response = client.get(match.get_absolute_url())
    assert "<b>x</b>" not in response.text
    assert embedded(response, "match")["seats"]["blue"]["team"]["name"] == "</script><b>x</b>"


def test_each_game_is_drawn_by_its_own_skin(client, owner, opponent):
    match = start_match(create_team(owner, "North", "paperfield"), create_team(opponent, "South", "paperfield"))
    assert embedded(client.get(match.get_absolute_url()), "skin")["folder"] == "/static/skins/paperfield/"


def test_a_record_opens_with_a_frame_for_each_step(client, record):
    opened = embedded(upload(client, json.dumps(record).encode()), "record")
    assert [frame["position"]["turn"] for frame in opened["frames"]] == ["blue", "red"]
    assert opened["teams"] == {"blue": "Tin Hats", "red": "Shamblers"}


def test_a_record_that_names_no_teams_calls_them_by_their_colours(client, record):
    del record["teams"]
    assert embedded(upload(client, json.dumps(record).encode()), "record")["teams"] == {"blue": "Blue", "red": "Red"}


def test_a_record_with_an_illegal_action_is_refused_by_its_number(client, record):
    record["actions"] = [{"side": "red", "type": "end"}]
    assert "Action 1: It is Blue" in upload(client, json.dumps(record).encode()).text


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "file is empty"),
        (b"blue,red\n1,2", "This is not a match record"),
        (b'{"format": 1, "game": "chess", "setup": {}}', "There is no game called"),
        (b" " * (MOST_BYTES + 1), "2 MB at most"),
    ],
    ids=["empty", "not json", "unknown game", "too large"],
)
def test_a_file_that_is_no_record_gets_the_form_back_with_the_reason(client, db, content, reason):
    response = upload(client, content)
    assert reason in response.text
    assert 'type="file"' in response.text
