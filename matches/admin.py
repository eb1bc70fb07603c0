from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from core.admin import ReadOnlyAdmin
from matches.models import Match

LISTED = ("code", "teams", "game", "status", "staked", "winner", "created_at")


@admin.register(Match)
class MatchAdmin(ReadOnlyAdmin):
    list_display = LISTED
    list_filter = ["status", "game", "staked"]
    search_fields = ["=code", "seats__team__name"]
    # Named one by one, since the secret would tell its reader every die to come.
    fields = [*LISTED, "circuit", "setting", "commitment", "reason", "result", "started_at", "finished_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).defer("secret", "state", "undo").prefetch_related("seats__team")

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        """Django lets an address filter on any column, and ?secret__startswith= would spell the secret out."""
        return lookup in {f"{name}{suffix}" for name in self.list_filter for suffix in ("", "__exact")}

    def teams(self, match: Match) -> str:
        return str(match)

    def setting(self, match: Match) -> str:
        return ", ".join(match.summary)
