"""A computer player's turn, sent through the same referee as anyone's."""

from typing import NamedTuple

import msgspec
from django.db.models import F

from games.rules.basics import Level
from matches.clocks import now_ms
from matches.computer.process import Rules, think
from matches.models import Match
from matches.play.commands import Act
from matches.play.referee import perform
from matches.queries.setup_cache import cached_setup

# Two workers that think at once waste time but do no harm, since only one can play a given `seq`.
STALLED_MS = 4000


class Question(NamedTuple):
    seq: int
    watched: bool
    level: Level
    thought: tuple[Rules, str, Level, bool, str]


def rules_of(match: Match) -> Rules:
    return Rules(match.game, match.setup.rules_version, msgspec.json.encode(match.setup.data))


def question_for(match_id: int) -> Question | None:
    """What the computer must think about, if it is to act."""
    match = Match.objects.select_related("setup").get(pk=match_id)
    if match.status != Match.Status.LIVE:
        return None
    setup = cached_setup(match.code)
    computers: dict[str, Level] = {str(side): level for side, level in setup.computers.items()}
    if match.turn not in computers:
        return None
    watched = len(computers) == 1
    thought = (rules_of(match), match.state, computers[match.turn], not watched, setup.characters[match.turn])
    return Question(match.seq, watched, computers[match.turn], thought)


def play_here(match: Match) -> None:
    """Play until a person is to act or the match is over, in this thread. The server does the same off its loop."""
    while question := question_for(match.pk):
        for seq, action in enumerate(think(*question.thought), start=question.seq):
            perform(Act(match.pk, None, seq, action))


def stalled_computer_matches() -> list[int]:
    """Matches where no worker seems to be thinking, as after a restart."""
    waiting = Match.objects.filter(status=Match.Status.LIVE, moved_ms__lt=now_ms() - STALLED_MS)
    return list(waiting.filter(seats__side=F("turn"), seats__user=None).order_by().values_list("pk", flat=True))
