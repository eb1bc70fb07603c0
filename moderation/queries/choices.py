"""What each act will do, in words, for the owner who is choosing one."""

from typing import NamedTuple

from moderation.models import MESSAGES, Act, Kind
from moderation.queries.things import Thing

LABELS = {Act.HIDE: "Hide", Act.SHOW: "Show again", Act.REASSIGN: "Hand over"}
OF_PLAYERS = {Act.HIDE: "Shut out", Act.SHOW: "Let back in"}
EFFECTS: dict[str, dict[Act, str]] = {
    Kind.LEAGUE: {
        Act.HIDE: "Only those already in it can see it, and nobody can join. You can undo this.",
        Act.SHOW: "It is as public or private as its organisers chose.",
        Act.RENAME: "The old name also leaves its log.",
        Act.CLEAR: "Its description and crest go.",
        Act.REASSIGN: "One player takes the place of all its organisers.",
        Act.DELETE: "It goes for good, and live matches are called off. Players keep their teams, results and money.",
    },
    Kind.TEAM: {
        Act.HIDE: "Its name, crest and motto vanish, and it starts nothing new outside its league. You can undo this.",
        Act.SHOW: "It gets its name, crest and motto back.",
        Act.RENAME: "The old name also leaves tables, logs and ledgers.",
        Act.CLEAR: "Its crest, motto and counters’ names go.",
        Act.REASSIGN: "Another player gets it, with all that it owns.",
        Act.DELETE: "It goes for good, and forfeits its fixtures with no money moving. Opponents keep their results.",
    },
    Kind.BOARD: {
        Act.HIDE: "Nobody can open or choose it. Games and leagues already on it carry on. You can undo this.",
        Act.SHOW: "It can be opened and chosen again.",
        Act.RENAME: "The old name also leaves the matches played on it.",
        Act.REASSIGN: "It moves to another player’s list.",
        Act.DELETE: "It goes for good. Games and leagues already on it keep the ground, without its name.",
    },
    Kind.PLAYER: {
        Act.HIDE: "They cannot sign in, and their challenges and own leagues leave the lists. You can undo this.",
        Act.SHOW: "They can sign in again.",
    },
    **{
        kind: {
            Act.HIDE: "It vanishes for everyone, its author too. You can undo this.",
            Act.SHOW: "It goes back where it was.",
            Act.DELETE: "It goes for good.",
        }
        for kind in MESSAGES
    },
}


class Choice(NamedTuple):
    act: str
    label: str
    effect: str


def choices_for(thing: Thing) -> list[Choice]:
    labels = OF_PLAYERS if thing.kind == Kind.PLAYER else LABELS
    return [Choice(act.value, labels.get(act, str(act.label)), EFFECTS[thing.kind][act]) for act in thing.acts]
