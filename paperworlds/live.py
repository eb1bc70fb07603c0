"""The topic `todo:<user>`, which keeps the count in the header and the list on Home up to date.

A match's own page watches `todo:<user>.<code>`, which leaves that match out. So two players at their boards cause no
reading however fast they move.
"""

from collections.abc import Collection, Iterator

from django.db.models import Q

from accounts.models import User
from leagues.models import Entry, League
from matches.live.topics import Topic
from matches.models import Match
from paperworlds.queries.todo import todo_of, todo_version
from teams.access import Visitor


def _version(key: str) -> str:
    user, _, on_screen = key.partition(".")
    return todo_version(item for item in todo_of(User(pk=int(user))) if item.ids.get("match") != on_screen)


def _may_watch(visitor: Visitor, key: str) -> bool:
    return str(visitor.pk) == key.partition(".")[0]


def _of_players(players: Collection[object], watched: set[str]) -> list[str]:
    ids = set(map(str, players))
    return [key for key in watched if key.partition(".")[0] in ids]


def _of_turns(turns: set[str], watched: set[str]) -> Iterator[str]:
    """A turn's key is its match's code and its two users, with dots between."""
    codes: dict[str, set[str]] = {}
    for code, *players in (turn.split(".") for turn in turns):
        for player in players:
            codes.setdefault(player, set()).add(code)
    for key in watched:
        user, _, on_screen = key.partition(".")
        if codes.get(user, set()) - {on_screen}:
            yield key


def _of_matches(matches: set[str], watched: set[str]) -> list[str]:
    concerned = Match.objects.filter(pk__in=matches).values_list("seats__user", "invited")
    return _of_players({user for pair in concerned for user in pair}, watched)


def _of_seasons(seasons: set[str], watched: set[str]) -> list[str]:
    players = Entry.objects.filter(season__pk__in=seasons).values("team__owner")
    former = Entry.objects.filter(season__pk__in=seasons).values("former_teams__owner")
    organisers = League.objects.filter(seasons__pk__in=seasons).values("organisers")
    users = User.objects.filter(Q(pk__in=players) | Q(pk__in=former) | Q(pk__in=organisers))
    return _of_players(list(users.values_list("pk", flat=True)), watched)


TOPICS = [
    Topic(
        "todo",
        _version,
        _may_watch,
        key_pattern=r"[0-9]{1,9}(\.[a-z0-9]{1,12})?",
        follows={"player": _of_players, "turn": _of_turns, "match": _of_matches, "season": _of_seasons},
        sweep_seconds=30,
    )
]
