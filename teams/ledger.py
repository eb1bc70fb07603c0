"""Kept for programs written against release 0.1. This project itself uses `teams.services.ledger`."""

from core.money import dollars
from teams.queries.replay import ledger_mark
from teams.services.ledger import lock_team, lock_teams, post

__all__ = ["dollars", "ledger_mark", "lock_team", "lock_teams", "post"]
