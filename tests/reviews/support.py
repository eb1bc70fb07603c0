"""Matches played to their end, and reviews worked out in the test's own process."""

from random import Random

import msgspec

from matches.access import find_match
from matches.play.commands import Act
from matches.play.referee import perform
from reviews.maths.analysis import Analysis


def play_out(code, blue="easy", red="normal", steps=5000):
    """Computer players choose for both seats, until the match ends or has this many steps."""
    match, random = find_match(code), Random(0)
    game = match.rulebook.open(match.setup.data)
    while match.turn and match.seq < steps:
        level, user = blue if match.turn == "blue" else red, match.seat(match.turn).user_id
        actions = match.rulebook.computer_actions(game, game.load(match.state), level, random)
        for seq, action in enumerate(actions, match.seq):
            perform(Act(match.pk, user, seq, msgspec.to_builtins(action)))
        match = find_match(code)
    return match


class ProcessHere:
    """Stands in for a review's process. It makes one more report at each `step`, and all of them at `finish`."""

    def __init__(self, work):
        self._reports = Analysis(work).reports()
        self.latest, self.ended = next(self._reports), False

    def step(self):
        self.latest = next(self._reports)

    def finish(self):
        *_, self.latest = self.latest, *self._reports
        self.ended = True

    def stop(self):
        self.ended = True
