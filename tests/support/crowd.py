"""Players who keep several matches moving over sockets while a test breaks things."""

import threading
import time
from contextlib import suppress
from random import Random

from websockets.exceptions import WebSocketException

from tests.support.site import wait_until


class Crowd:
    """`acknowledged[match]` maps each seq that a player saw confirmed to the action that made it."""

    def __init__(self, blue, red, matches=4):
        self.matches = [blue.start_match(red.at(blue.site), options={"round_limit": None}) for _ in range(matches)]
        self.acknowledged = {match: {} for match in self.matches}
        self._stop = threading.Event()
        self._threads = [
            threading.Thread(target=self._keep_playing, args=(player, match))
            for match in self.matches
            for player in (blue, red)
        ]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_):
        self._stop.set()
        for thread in self._threads:
            thread.join()

    def wait_for_moves(self, count=20):
        """Until every match has moved on that far."""
        goals = {match: len(seen) + count for match, seen in self.acknowledged.items()}
        wait_until(lambda: all(len(self.acknowledged[m]) >= goal for m, goal in goals.items()), "play goes on", 120)

    def lost_moves(self, player):
        lost = []
        for match, seen in self.acknowledged.items():
            saved, page = {}, {"next": True, "results": []}
            while page["next"]:
                page = player.get(f"matches/{match}/log/?since={len(saved)}")
                saved |= {step["seq"]: step["action"] for step in page["results"]}
            lost += [(match, seq) for seq, action in seen.items() if saved.get(seq) != action]
        return lost

    def _keep_playing(self, player, match):
        while not self._stop.is_set():
            with suppress(OSError, EOFError, WebSocketException), player.socket(match, open_timeout=5) as socket:
                self._play(socket, match)
            time.sleep(0.2)

    def _play(self, socket, match):
        random, sent = Random(), {}
        while not self._stop.is_set():
            message = socket.receive("state", "error", patience=5)
            if message["type"] == "error":
                time.sleep(0.2)
            elif message["seq"] in sent:
                self.acknowledged[match][message["seq"]] = sent[message["seq"]]
            if actions := socket.state.get("legal_actions"):
                seq = socket.state["seq"]
                action = {"side": socket.state["turn"], "type": "end"} if seq % 3 == 0 else random.choice(actions)
                socket.send("action", seq=seq, action=sent.setdefault(seq + 1, action))
                time.sleep(0.01)
