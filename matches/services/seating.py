"""Everything before the first move. Each function locks the match, then its teams, and returns it up to date."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.queries.site import require_guests_allowed
from core.money import dollars
from core.refusals import Conflict, Forbidden, Refusal
from games.queries.options import check_pinned, require_board_shown, resolve_options, summarise_options
from games.rules.basics import SIDES, Side
from matches.broadcast import Update, announce_change, publish
from matches.clocks import NO_CLOCK, TimeControl, forgive_downtime
from matches.models import DECLINED, LONGEST_SEED, Match, Seat
from matches.play.notices import tell_awaited
from matches.queries.loans import loans_now
from matches.queries.teams import locker_for
from matches.services.blocks import require_welcome
from matches.services.caps import allow_new_match
from matches.services.stakes import already_staked, check_pairing, check_unengaged
from matches.services.starting import start
from teams.access import require_manager
from teams.models import Circuit, Team
from teams.queries.loadouts import Carried
from teams.services.ledger import lock_team, lock_teams
from teams.services.loadouts import remember_loadout
from teams.services.shop import shop_as_computer

Status = Match.Status
SHORT_WAIT, LONG_WAIT = timedelta(days=1), timedelta(days=7)


@transaction.atomic
def open_match(
    user: User,
    team: Team,
    *,
    side: Side = "blue",
    staked: bool = True,
    options: Mapping[str, Any] | None = None,
    clock: TimeControl = NO_CLOCK,
    seed: str = "",
    listed: bool = True,
) -> Match:
    """A challenge that anyone with the link may accept."""
    require_manager(user, team)
    allow_new_match(user)
    match = _draft(team.game, staked, options, clock, listed, None)
    match.host_side = side
    check_pairing(match, [lock_team(team)])
    check_unengaged(match, team)
    match.save()
    Seat.objects.create(match=match, side=side, team=team, user=user, seed=check_seed(seed))
    announce_change(f"match:{match.pk}")
    return match


@transaction.atomic
def arrange_match(
    blue: Team,
    red: Team,
    *,
    staked: bool,
    options: Mapping[str, Any] | None = None,
    clock: TimeControl = NO_CLOCK,
    circuit: Circuit | None = None,
    listed: bool = True,
) -> Match:
    """A match between two named teams, for callers that have checked who may ask. Computer teams get ready at once."""
    match = _draft(blue.game, staked, options, clock, listed, circuit)
    teams = lock_teams([blue.pk, red.pk])
    check_pairing(match, [teams[blue.pk], teams[red.pk]])
    match.status = Status.PREPARING
    match.save()
    seats = [
        Seat.objects.create(match=match, side=side, team=team, user=None if team.computer else team.owner)
        for side, team in zip(SIDES, (teams[blue.pk], teams[red.pk]), strict=True)
    ]
    for seat in seats:
        if seat.team.computer:
            if not seat.team.at_stake:
                shop_as_computer(seat.team, seat.team.computer)
            _get_ready(match, seat, locker_for(match, seat.team).suggested() if match.rulebook.armoury else None)
    return _start_if_ready(match, seats, None)


@transaction.atomic
def join(user: User, match: Match, team: Team, seed: str = "") -> Match:
    require_manager(user, team)
    require_guests_allowed(user)
    match = lock_match(match)
    if match.status != Status.OPEN:
        called_off = match.status == Status.CANCELLED
        raise Conflict("not_open", "This challenge was called off." if called_off else "This match has both its teams.")
    host = match.seats.get()
    require_welcome(user, match, host.user_id)
    teams = lock_teams([host.team_id, team.pk])
    check_pairing(match, [teams[host.team_id], teams[team.pk]])
    for each in teams.values():
        check_unengaged(match, each)
    side = next(side for side in SIDES if side != host.side)
    Seat.objects.create(match=match, side=side, team=team, user=user, seed=check_seed(seed))
    match.status, match.expires_at = Status.PREPARING, max(match.expires_at, timezone.now() + SHORT_WAIT)
    return save_and_announce(match)


def ready(
    user: User,
    match: Match,
    loadouts: Mapping[str, Carried] | None = None,
    seed: str = "",
    side: str = "",
    *,
    opponent_money: int | None = None,
    on_page: bool = False,
) -> Match:
    """Ready the user's seats, or only the one on `side`. A side missing from `loadouts` takes its team's latest.

    A program's loadout and seed are used as sent. A page's loadout goes on following the team's, as every page shows
    that one, and a page never replaces a seed, which the player's other browser may be keeping to check the dice.
    """
    forgive_downtime()
    with transaction.atomic():
        match = lock_match(match)
        seats = seats_with_teams_locked(match)
        mine = [seat for seat in own_seats(user, seats) if side in ("", seat.side)]
        require_waiting(match)
        if not mine or (loadouts or {}).keys() - {seat.side for seat in mine}:
            raise Forbidden("not_your_side", "You can get only your own side ready.")
        check_pairing(match, [seat.team for seat in seats])
        for seat in seats:
            if seat not in mine and opponent_money is not None:
                _check_money(seat.team, opponent_money)
        newly_ready = [seat for seat in mine if not seat.ready]
        for seat in mine:
            carried = (loadouts or {}).get(seat.side)
            if check_seed(seed) and not (on_page and seat.seed):
                seat.seed = seed
            seat.follows_team = on_page or carried is None
            seat.ready_at = timezone.now() if len(seats) == len(SIDES) else None
            _get_ready(match, seat, carried)
        _check_loans(match, seats, newly_ready)
        return _start_if_ready(match, seats, user.pk)


@transaction.atomic
def leave(user: User, match: Match) -> Match:
    """A challenge reopens if its guest leaves, unless it was meant for them. Any other leaving calls the match off."""
    match = lock_match(match)
    if match.invited_id == user.pk:
        require_waiting(match)
        Match.objects.filter(pk=match.pk).update(reason=DECLINED)
        return cancel(match)
    seats = seats_with_teams_locked(match)
    mine = own_seats(user, seats)
    require_waiting(match)
    if not match.host_side or any(seat.side == match.host_side for seat in mine):
        return cancel(match)
    _stand_down(match, seats)
    mine[0].delete()
    # The next guest must not read what these two said.
    match.chat.all().delete()
    match.status = Status.OPEN
    return save_and_announce(match)


@transaction.atomic
def cancel(match: Match, even_if_live: bool = False) -> Match:
    """Call a match off with no result, and at no cost to anyone."""
    match = lock_match(match)
    if match.status == Status.FINISHED:
        raise Conflict("game_over", "This match is over, so it cannot be called off.")
    if not (even_if_live and match.status == Status.LIVE):
        require_waiting(match)
    seats = seats_with_teams_locked(match)
    _stand_down(match, seats)
    tell_awaited(seats)
    _announce_to_earlier_match(match)
    match.status, match.deadline_ms = Status.CANCELLED, None
    match.turn = match.undo = match.draw_offer = ""
    return save_and_announce(match)


def cancel_all(matches: QuerySet[Match]) -> None:
    """Call off those that are not over, even live ones, inside the caller's transaction."""
    unfinished = matches.exclude(status__in=[Status.FINISHED, Status.CANCELLED])
    for match in list(unfinished.select_for_update(no_key=True).order_by("pk")):
        cancel(match, even_if_live=True)


def ask_to_ready_again(matches: QuerySet[Match]) -> list[int]:
    """Their terms have changed, so no person is ready in those that are waiting. Returns the users who were.

    Call it inside the transaction that changes the terms.
    """
    users: list[int] = []
    for match in list(matches.filter(status=Status.PREPARING).select_for_update(no_key=True).order_by("pk")):
        seats = {seat: seat.user_id for seat in seats_with_teams_locked(match) if seat.ready and seat.user_id}
        if match.staked:
            Team.objects.filter(pk__in=[seat.team_id for seat in seats]).update(at_stake=False)
        match.seats.exclude(user=None).update(ready=False)
        save_and_announce(match)
        users += seats.values()
    return users


def lock_match(match: Match) -> Match:
    return Match.objects.select_for_update(no_key=True).get(pk=match.pk)


def save_and_announce(match: Match) -> Match:
    """Save a locked match, and have its sockets fetch it once the transaction commits."""
    match.revision += 1
    match.save()
    computer = bool(match.turn) and match.seats.filter(side=match.turn, user=None).exists()
    notice = Update(match.pk, match.revision, computer_to_act=computer)
    transaction.on_commit(lambda: publish([notice]))
    return match


def announce_again(matches: QuerySet[Match]) -> None:
    """Have their sockets fetch these matches, because something that they show has changed elsewhere."""
    if matches.update(revision=F("revision") + 1):
        notices = [Update(pk, revision) for pk, revision in matches.values_list("pk", "revision")]
        transaction.on_commit(lambda: publish(notices))


def _draft(
    game: str, staked: bool, given: Mapping[str, Any] | None, clock: TimeControl, listed: bool, circuit: Circuit | None
) -> Match:
    options = resolve_options(game, given or {})
    if circuit is None:
        require_board_shown(game, options)
    check_pinned(game, options, circuit.tables if circuit else None)
    control = msgspec.to_builtins(clock)
    patient = circuit or not listed or TimeControl.of(control).over_days
    return Match(
        game=game,
        staked=staked,
        listed=listed,
        circuit=circuit,
        options=options,
        summary=[*summarise_options(game, options), str(clock)],
        clock=control,
        expires_at=timezone.now() + (LONG_WAIT if patient else SHORT_WAIT),
    )


def _get_ready(match: Match, seat: Seat, carried: Carried | None) -> None:
    team = seat.team
    if match.staked and not seat.ready:
        if team.at_stake:
            raise already_staked(team)
        team.at_stake = True
        team.save(update_fields=["at_stake"])
    if match.rulebook.armoury:
        locker = locker_for(match, team)
        seat.loadout = locker.remembered() if carried is None else locker.check(carried)
        remember_loadout(locker, seat.loadout)
    seat.ready = True
    seat.save()


def _check_money(team: Team, shown: int) -> None:
    if team.money != shown:
        detail = f"{team.name} now has {dollars(team.money)}, not {dollars(shown)}. Get ready again to play for that."
        raise Conflict("money_changed", detail, money=team.money)


def _check_loans(match: Match, seats: list[Seat], newly_ready: list[Seat]) -> None:
    """Nobody says "ready" in the belief that they have picks which they would not get."""
    for seat, loan in loans_now(match, seats).items():
        if seat in newly_ready and loan.unmet:
            detail = (
                f"With these loadouts {seat.team.name} may borrow {dollars(loan.allowance)}, and not all of its picks "
                "fit. Give one back, and get ready again."
            )
            raise Conflict("loan_changed", detail, allowance=loan.allowance)


def _announce_to_earlier_match(match: Match) -> None:
    """If this is a rematch, the match before it must stop saying that one is waiting."""
    announce_again(Match.objects.filter(rematch=match))


def _start_if_ready(match: Match, seats: list[Seat], starter: int | None) -> Match:
    if sum(seat.ready for seat in seats) == len(SIDES):
        start(match, seats, starter)
        _announce_to_earlier_match(match)
    return save_and_announce(match)


def _stand_down(match: Match, seats: list[Seat]) -> None:
    if match.staked:
        Team.objects.filter(pk__in=[seat.team_id for seat in seats if seat.ready]).update(at_stake=False)
    match.seats.update(ready=False)


def seats_with_teams_locked(match: Match) -> list[Seat]:
    seats = list(match.seats.all())
    teams = lock_teams(seat.team_id for seat in seats)
    for seat in seats:
        seat.team = teams[seat.team_id]
    return seats


def own_seats(user: User, seats: list[Seat]) -> list[Seat]:
    if mine := [seat for seat in seats if seat.user_id == user.pk]:
        return mine
    raise Forbidden("not_a_player", "You have no seat in this match.")


def require_waiting(match: Match) -> None:
    if match.status == Status.CANCELLED:
        raise Conflict("cancelled", "This match was called off.")
    if not match.waiting:
        raise Conflict("already_started", "This match has already started. The only way out now is to resign.")


def check_seed(seed: str) -> str:
    if len(seed) > LONGEST_SEED or not seed.isprintable():
        raise Refusal("bad_seed", f"A seed is one line of at most {LONGEST_SEED} characters.")
    return seed
