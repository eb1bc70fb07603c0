"""From a player's choices to a match. Whoever brings no team is given one with a ready kit."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef

from accounts.models import User
from core.rate_limits import limit
from core.refusals import Conflict, Refusal
from games.queries.options import starting_options_and_board
from games.rules.basics import Side, other
from games.rules.registry import rulebook
from matches.clocks import NO_CLOCK, TimeControl
from matches.models import Match
from matches.queries.invitations import challenges_between
from matches.queries.teams import playable_teams, usual_sides
from matches.services import seating
from matches.services.blocks import not_available, require_on_terms
from matches.services.caps import allow_new_match
from matches.services.notices import notify_of_challenge
from matches.services.quick_play import play_computer, ready_kit_team
from teams.access import require_manager
from teams.models import Equipment, Team

# The two words of a ready team's name. It never holds a username, since a team outlives a deleted account.
MATERIALS = ("Paper", "Inky", "Folded", "Crumpled", "Pencil", "Stapled", "Scissor", "Dog-eared", "Crayon", "Pasted")
BANDS = ("Tigers", "Rascals", "Raiders", "Rovers", "Badgers", "Hornets", "Giants", "Foxes", "Rebels", "Wolves")


@dataclass(frozen=True)
class Challenge:
    game: str
    # "anyone", "friend", "computer" or "screen".
    opponent: str
    level: str = "normal"
    team: Team | None = None
    second_team: Team | None = None
    side: Side = "blue"
    staked: bool = False
    options: Mapping[str, Any] = field(default_factory=dict)
    clock: TimeControl = NO_CLOCK
    # With one, the challenge is for that player alone, whatever `opponent` says.
    invited: User | None = None


@transaction.atomic
def issue(user: User, challenge: Challenge) -> Match:
    side = challenge.side
    team = challenge.team or _ready_team(user, challenge.game, side)
    terms: dict[str, Any] = {"options": challenge.options, "clock": challenge.clock}
    if challenge.invited:
        return invite(user, challenge.invited, team, side=side, staked=challenge.staked, **terms)
    if challenge.opponent == "computer":
        # The form offers stakes against the computer only in a game that has no money to promise.
        staked = challenge.staked and not rulebook(challenge.game).armoury
        return play_computer(user, team, challenge.level, side=side, staked=staked, **terms)
    if challenge.opponent == "screen":
        allow_new_match(user, solo=True)
        teams = {side: team, other(side): challenge.second_team or _ready_team(user, challenge.game, other(side))}
        for each in teams.values():
            require_manager(user, each)
        return seating.arrange_match(teams["blue"], teams["red"], staked=False, listed=False, **terms)
    listed = challenge.opponent == "anyone"
    return seating.open_match(user, team, side=side, staked=challenge.staked, listed=listed, **terms)


@transaction.atomic
def invite(user: User, invited: User, team: Team, **terms: Any) -> Match:
    """A challenge that only `invited` may accept. `terms` are those of `seating.open_match`."""
    if invited == user:
        raise Refusal("same_player", "You cannot challenge yourself. Choose Same screen to play both sides.")
    # Locked, so that two requests at once cannot both find no challenge waiting.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    require_on_terms(user, invited.pk, not_available(invited))
    if waiting := challenges_between(user, invited).filter(game=team.game).first():
        detail = f"{invited} has yet to answer your challenge to {team.rulebook.name}. Withdraw it to send another."
        raise Conflict("already_challenged", detail, match=waiting.code)
    limit("challenge", user.pk)
    match = seating.open_match(user, team, listed=False, **terms)
    match.invited = invited
    notify_of_challenge(match, user, invited)
    return seating.save_and_announce(match)


def play_now(user: User, game: str, opponent: str, level: str) -> Match:
    """A friendly on the rules that pages start on, with the user's latest teams if they have any fit to play."""
    teams = playable_teams(user.pk, game)
    if rulebook(game).armoury:
        teams = teams.filter(Exists(Equipment.objects.filter(team=OuterRef("pk"), returned_at=None)))
    team, second_team, *_ = [*teams[:2], None, None]
    side = usual_sides(game).get(team.roster, "blue") if team else "blue"
    options = starting_options_and_board(game)
    return issue(user, Challenge(game, opponent, level, team, second_team, side, options=options))


@transaction.atomic
def accept(user: User, match: Match, team: Team | None) -> Match:
    side: Side = "red" if match.host_side == "blue" else "blue"
    return seating.join(user, match, team or _ready_team(user, match.game, side))


def _ready_team(user: User, game: str, side: Side) -> Team:
    limit("create", user.pk)
    roster = next((slug for slug, usual in usual_sides(game).items() if usual == side), "")
    return ready_kit_team(user, game, ready_name(user), roster)


def ready_name(user: User) -> str:
    """A name for a team of a player who has not chosen one."""
    taken = set(user.teams.values_list("name", flat=True))
    names = [f"{material} {band}" for material in MATERIALS for band in BANDS]
    return secrets.choice([name for name in names if name not in taken] or names)
