import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import httpx

from tests.support.site import Player, wait_until


def play_as_a_guest(browser, site):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(site.url).text)[1]
    form = {"game": "arena", "opponent": "computer", "level": "easy", "csrfmiddlewaretoken": token}
    assert browser.post(f"{site.url}/play/now/", data=form).status_code == 302


def test_a_guest_keeps_their_teams_on_two_sites_of_one_host(site, own_site):
    with httpx.Client(trust_env=False, timeout=60) as browser:
        for each in (site, own_site):
            play_as_a_guest(browser, each)
        for each in (site, own_site, site):
            assert browser.get(f"{each.url}/api/v1/teams/").json()["count"] == 1
        cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in browser.cookies.items())}
        for each in (site, own_site):
            (match,) = browser.get(f"{each.url}/api/v1/matches/?mine=true").json()["results"]
            with Player(each).socket(match["id"], additional_headers=cookies, origin=each.url) as socket:
                assert len(socket.receive("state")["you"]) == 1


def test_copies_of_one_move_sent_together_get_one_answer_and_log_nothing(site):
    blue = site.player()
    route = f"matches/{blue.start_match(site.player())}/"
    move, logged = {"seq": 0, "action": blue.get(route)["legal_actions"][0]}, site.log

    def send(_):
        return blue.request("POST", f"{route}actions/", move, {"Idempotency-Key": route})

    with ThreadPoolExecutor(8) as pool:
        answers = {(answer.status_code, answer.content) for answer in pool.map(send, range(8))}
    assert [status for status, _ in answers] == [200]
    assert (blue.get(route)["seq"], site.log) == (1, logged)


def test_writes_sent_again_after_a_crash_happen_once(own_site):
    player, numbers, sent, answered = own_site.player(), count(), [], {}

    def make_team(number):
        team = {"name": f"Team {number}", "game": "arena"}
        return player.request("POST", "teams/", team, {"Idempotency-Key": str(number)}).json()["id"]

    def keep_making_teams():
        with suppress(httpx.TransportError):
            for number in numbers:
                sent.append(number)
                answered[number] = make_team(number)

    with ThreadPoolExecutor(4) as pool:
        for _ in range(4):
            pool.submit(keep_making_teams)
        try:
            wait_until(lambda: len(answered) >= 5, "some teams are made")
        finally:
            own_site.kill()
    own_site.start()
    again = {number: make_team(number) for number in sent}
    assert answered.items() < again.items()
    assert player.get("teams/")["count"] == len(sent)
