from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from core.refusals import Refusal
from games.models import Board, Counter, Roster, Weapon
from games.services import clean_board_name
from games.tables.admin import TableAdmin
from games.tables.gear import COUNTERS, ROSTERS, WEAPONS, games_with_gear


@admin.register(Weapon)
class WeaponAdmin(TableAdmin):
    table = WEAPONS
    list_display = ["name", "kind", "price", "strength", "range", "defence", "special", "effects", "on_sale"]
    list_filter = ["kind", "retired"]

    def game_of(self, row: Weapon | None) -> str:
        return row.game if row else games_with_gear()[0]

    @admin.display(boolean=True, ordering="retired")
    def on_sale(self, weapon: Weapon) -> bool:
        return not weapon.retired


@admin.register(Roster)
class RosterAdmin(TableAdmin):
    table = ROSTERS

    def game_of(self, row: Roster | None) -> str:
        return row.game if row else games_with_gear()[0]


@admin.register(Counter)
class CounterAdmin(TableAdmin):
    table = COUNTERS
    list_display = ["name", "roster", "hp", "speed", "accuracy", "combat"]
    list_filter = ["roster"]

    def game_of(self, row: Counter) -> str:
        return row.roster.game


class BoardAdminForm(forms.ModelForm):
    def clean_name(self) -> str:
        name = self.cleaned_data["name"]
        # A board that already has a shipped one's name can still be shelved.
        if name == self.instance.name:
            return name
        try:
            return clean_board_name(self.instance.game, name)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.detail) from None


@admin.register(Board)
class BoardAdmin(admin.ModelAdmin):
    """Challenges and leagues name a board by its slug, so one can be renamed or shelved but not redrawn or deleted."""

    form = BoardAdminForm
    list_display = ["name", "game", "owner", "public", "shelved", "created_at"]
    list_filter = ["game", "public", "shelved"]
    list_select_related = ["owner"]
    search_fields = ["name", "owner__username"]
    fields = ["name", "public", "shelved", "game", "owner", "created_at"]
    readonly_fields = ["game", "owner", "created_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
