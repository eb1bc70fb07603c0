"""Starting a bout. From then on it is a staked match like any other, and is settled like one."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from campaigns.access import require_player
from campaigns.models import Campaign
from campaigns.queries.progress import Progress, Rung, progress_of
from core.refusals import Conflict, Refusal
from matches.clocks import forgive_downtime
from matches.models import Match
from matches.services.caps import allow_new_match
from matches.services.quick_play import buy_ready_kit
from matches.services.seating import arrange_match, ready
from teams.models import LedgerEntry, Team
from teams.services.ledger import lock_team, post
from teams.services.shop import outfit


def start_bout(user: User, campaign: Campaign, opponent: str = "", *, ready_kit: bool = False, seed: str = "") -> Match:
    """A live match against the next opponent, or one already beaten. Asking twice gives the same match.

    With `ready_kit`, a team that has no weapons goes shopping first.
    """
    require_player(user, campaign)
    forgive_downtime()
    with transaction.atomic():
        team = lock_team(campaign.team)
        progress = progress_of(campaign)
        if live := progress.live:
            if opponent in ("", live.about):
                return live
            raise Conflict("bout_under_way", "Finish or resign the bout that you are in first.", match=live.code)
        rung = _choose(progress, opponent)
        allow_new_match(user, solo=True)
        if ready_kit and not team.owned().exists():
            buy_ready_kit(user, team)
        campaign.circuit.losers_grant = grant_after_a_loss(team)
        campaign.circuit.save(update_fields=["losers_grant"])
        campaign.played_at = timezone.now()
        campaign.save(update_fields=["played_at"])
        chose_loadout = bool(team.loadout_mark)
        match = ready(user, _arrange(campaign, rung), seed=seed)
        if not chose_loadout:
            # Until the player says who carries what, new weapons go on being dealt to those who use them best.
            Team.objects.filter(pk=team.pk).update(loadout=[], loadout_mark=0)
        return match


def grant_after_a_loss(team: Team) -> int:
    """The printed grant, but only as far as a new team's worth of gear. So losing never strands, and never pays."""
    armoury = team.rulebook.armoury
    if armoury is None:
        return 0
    short_by = armoury.starting_money - sum(item.price_paid for item in team.owned())
    return max(min(short_by, armoury.losers_grant), 0)


def _choose(progress: Progress, slug: str) -> Rung:
    rung = progress.rung(slug) if slug else progress.next
    if rung is None and slug:
        raise Refusal("no_such_opponent", "This ladder has no such opponent.")
    if rung is None:
        raise Conflict("campaign_won", "You have won this campaign. Name an opponent to meet again, or start afresh.")
    if rung.status == "locked":
        raise Conflict("opponent_locked", f"{rung.opponent.name} will meet you once you have beaten all those before.")
    return rung


def _arrange(campaign: Campaign, rung: Rung) -> Match:
    team, opponent = campaign.team, rung.opponent
    options = opponent.rules(team.game) | {team.rulebook.board_word: opponent.board.slug}
    rival = _field(campaign, rung)
    match = arrange_match(team, rival, staked=True, options=options, circuit=campaign.circuit, listed=False)
    match.kind, match.about, match.home = Match.Kind.CAMPAIGN, opponent.slug, campaign.get_absolute_url()
    match.save(update_fields=["kind", "about", "home"])
    return match


def _field(campaign: Campaign, rung: Rung) -> Team:
    """The opponent's team is made afresh for each bout, so it has just its kit and the prize."""
    opponent = rung.opponent
    rival = Team.objects.create(
        name=opponent.name,
        game=rung.game,
        roster=opponent.roster,
        computer=opponent.level,
        character=opponent.slug,
        circuit=campaign.circuit,
    )
    if rival.rulebook.armoury:
        weapons = [carried.weapon for carried in rung.kit for _ in range(carried.number)]
        post(rival, LedgerEntry.Kind.START, rung.prize + sum(weapon.price for weapon in weapons), "Starting money")
        outfit(rival, [weapon.slug for weapon in weapons])
    return rival
