"""Everything the site holds about one account."""

from django.db.models import Prefetch

from accounts.models import User
from accounts.queries.notices import export_notices
from campaigns.queries.payloads import export_campaigns
from core.consistent_reads import consistent_read
from events.queries.attendance import export_check_ins
from games.models import Board
from games.rules.basics import Json
from leagues.services.leaving import export_leagues
from leagues.services.writings import export_writings
from matches.queries.lists import matches_of
from matches.queries.payloads import outline
from moderation.services.accounts import export_moderation
from players.services.blocks import export_blocks
from tabletop.services.sheets import export_sheets
from teams.models import Equipment, Team
from teams.queries.ledger import ledger_for


def export_account(user: User) -> Json:
    equipment = Prefetch("equipment", Equipment.objects.select_related("weapon"))
    with consistent_read():
        return {
            "account": _pick(user, "username", "email", "email_turns", "is_guest", "date_joined", "last_login"),
            "teams": [_team(user, team) for team in user.teams.select_related("circuit").prefetch_related(equipment)],
            "matches": [
                outline(match) | _pick(match, "created_at", "finished_at") | {"page": match.get_absolute_url()}
                for match in matches_of(user)
            ],
            "leagues": export_leagues(user),
            "campaigns": export_campaigns(user),
            "check_ins": export_check_ins(user.pk),
            **export_writings(user),
            "chat": [
                {"match": code, "text": text, "at": at}
                for code, text, at in user.chat_messages.values_list("match__code", "text", "created_at")
            ],
            "at_the_table": export_sheets(user),
            **export_moderation(user),
            "blocked": export_blocks(user),
            "boards": list(Board.objects.filter(owner=user).values("game", "name", "layout")),
            # Without their text, which may hold a link that sets a new password.
            "unsent_emails": list(user.queued_mail.values("address", "subject", "created_at")),
            "notices": export_notices(user),
        }


def _team(user: User, team: Team) -> Json:
    return _pick(team, "id", "name", "game", "roster", "money", "wins", "draws", "losses") | {
        "crest": team.crest._asdict(),
        "motto": team.motto,
        "counter_names": team.counter_names,
        "league": team.circuit.name if team.circuit and not team.circuit.closed else None,
        "equipment": [
            {"weapon": item.weapon.slug} | _pick(item, "price_paid", "bought_at", "returned_at")
            for item in team.equipment.all()
        ],
        "ledger": [_pick(entry, "kind", "note", "amount", "balance", "created_at") for entry in ledger_for(user, team)],
    }


def _pick(row: object, *names: str) -> Json:
    return {name: getattr(row, name) for name in names}
