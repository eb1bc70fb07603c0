"""Shortcuts into a game: a ready kit, a computer opponent, a rematch."""

import secrets
from collections.abc import Mapping
from typing import Any

from django.db import transaction

from accounts.models import User
from core.refusals import Conflict, Forbidden, Refusal
from games.rules.basics import Side
from games.rules.gear import GearTables
from games.rules.registry import rulebook
from games.tables.current import current_tables
from matches.clocks import NO_CLOCK, TimeControl
from matches.models import Match
from matches.services.blocks import not_available, require_on_terms
from matches.services.caps import allow_new_match
from matches.services.seating import arrange_match, check_seed, lock_match, save_and_announce
from matches.services.set_positions import start_again
from matches.services.stakes import check_unengaged
from teams.access import require_manager
from teams.models import Circuit, Team
from teams.queries.shop import kits_on_sale
from teams.services.create import create_team
from teams.services.shop import buy_kit, shop_as_computer

COMPUTER_NAMES = {
    "easy": "The Cardboard Cadets",
    "normal": "The Clockwork Company",
    "hard": "The Iron Origami",
    "expert": "The Guillotine Guard",
}


@transaction.atomic
def ready_kit_team(user: User, game: str, name: str, roster: str = "") -> Team:
    """A new team that has already been shopping. Its purchases can be returned like any other."""
    team = create_team(user, name, game, roster)
    buy_ready_kit(user, team)
    return team


def buy_ready_kit(user: User, team: Team) -> None:
    """The first kit that the team can afford, or else what the computer would buy."""
    if team.rulebook.armoury:
        kits = [kit for kit, price in kits_on_sale(team, team.gear_tables()) if price <= team.money]
        if kits:
            buy_kit(user, team, kits[0].slug)
        else:
            shop_as_computer(team, "normal")


def computer_team(game: str, level: str, name: str = "", roster: str = "", circuit: Circuit | None = None) -> Team:
    levels = rulebook(game).levels
    if level not in levels:
        raise Refusal("no_such_level", f"The computer's levels are: {', '.join(levels)}.")
    return create_team(None, name or COMPUTER_NAMES[level], game, roster, circuit=circuit, computer=level)


@transaction.atomic
def play_computer(
    user: User,
    team: Team,
    level: str,
    *,
    side: Side = "blue",
    staked: bool = False,
    options: Mapping[str, Any] | None = None,
    clock: TimeControl = NO_CLOCK,
    seed: str = "",
) -> Match:
    """A match against a new computer team, waiting only for the user to get ready."""
    require_manager(user, team)
    allow_new_match(user, solo=True)
    check_unengaged(Match(staked=staked), team)
    # The computer's team is in no league, so it chooses from the site's own tables.
    offered = GearTables.of(current_tables(team.game)).rosters_on_offer
    rosters = [roster.slug for roster in offered if roster.slug != team.roster]
    rival = computer_team(team.game, level, roster=secrets.choice(rosters) if rosters else team.roster)
    blue, red = (team, rival) if side == "blue" else (rival, team)
    match = arrange_match(blue, red, staked=staked, options=options, clock=clock, listed=False)
    match.seats.filter(side=side).update(seed=check_seed(seed))
    return match


@transaction.atomic
def rematch(user: User, match: Match) -> Match:
    """The same teams and options with the colours swapped. Both players are given the same new match."""
    match = lock_match(match)
    seats = list(match.seats.select_related("team", "user"))
    mine = next((seat for seat in seats if seat.user_id == user.pk), None)
    if mine is None:
        raise Forbidden("not_a_player", "Only a player can ask for a rematch.")
    if match.status != Match.Status.FINISHED:
        raise Conflict("not_finished", "A rematch has to wait until this match is over.")
    if match.kind == Match.Kind.CAMPAIGN:
        raise Refusal("campaign_team", "A bout has no rematch. Meet this opponent again from the campaign's ladder.")
    if match.rematch and match.rematch.status != Match.Status.CANCELLED:
        return match.rematch
    if match.kind != Match.Kind.ORDINARY:
        match.rematch = start_again(user, match)
        save_and_announce(match)
        return match.rematch
    blue, red = (seat.team for seat in seats)
    if any(seat.user and not seat.user.is_active for seat in seats):
        raise Conflict("opponent_gone", "Your opponent has left the site, so there can be no rematch.")
    for seat in seats:
        require_on_terms(user, seat.user_id, not_available(seat.user))
    # A league decides for itself which of its teams meet for stakes.
    staked = match.staked and not (blue.circuit_id or red.circuit_id)
    terms: dict[str, Any] = {"staked": staked, "options": match.options, "clock": TimeControl.of(match.clock)}
    if level := blue.computer or red.computer:
        match.rematch = play_computer(user, mine.team, level, side="red" if mine.side == "blue" else "blue", **terms)
    else:
        allow_new_match(user, solo=all(seat.user_id == user.pk for seat in seats))
        match.rematch = arrange_match(red, blue, listed=match.listed, **terms)
    save_and_announce(match)
    return match.rematch
