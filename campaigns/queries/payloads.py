"""A campaign as the API and an account's export describe it."""

from accounts.models import User
from campaigns.access import campaigns_of
from campaigns.models import Campaign
from campaigns.queries.progress import Rung, progress_of
from games.rules.basics import Json
from matches.queries.results import standing_winner


def describe(campaign: Campaign) -> Json:
    team, progress = campaign.team, progress_of(campaign)
    return {
        "id": campaign.pk,
        "game": team.game,
        "url": campaign.get_absolute_url(),
        "team": team.pk,
        "money": team.money if team.rulebook.armoury else None,
        "won": progress.next is None,
        "stars": progress.stars,
        "next": progress.next and progress.next.opponent.slug,
        "match": progress.live and progress.live.code,
        "opponents": [_opponent(rung) for rung in progress.rungs],
        "bouts": [
            {"match": bout.code, "opponent": bout.about, "status": bout.status, "winner": standing_winner(bout)}
            for bout in progress.bouts
        ],
    }


def export_campaigns(user: User) -> list[Json]:
    kept = ("id", "game", "team", "won", "stars", "bouts")
    return [{key: whole[key] for key in kept} for whole in map(describe, campaigns_of(user))]


def _opponent(rung: Rung) -> Json:
    opponent = rung.opponent
    return {
        "number": rung.number,
        "slug": opponent.slug,
        "name": opponent.name,
        "introduction": opponent.introduction,
        "portrait": rung.portrait,
        "level": opponent.level,
        "habit": {"name": opponent.habit.name, "text": opponent.habit.text},
        "board": {"slug": opponent.board.slug, "name": opponent.board.name, "layout": opponent.board.layout},
        "options": opponent.rules(rung.game),
        "roster": opponent.roster or None,
        "kit": list(opponent.kit),
        "prize": rung.prize,
        "status": rung.status,
        "losses": rung.losses,
        "stars": rung.stars if rung.status == "beaten" else 0,
    }
