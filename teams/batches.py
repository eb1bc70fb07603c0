"""Kept for programs written against release 0.1. This project itself uses `teams.services`."""

from teams.services.create import create_teams
from teams.services.results import record_results

__all__ = ["create_teams", "record_results"]
