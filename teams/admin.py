from django.contrib import admin

from core.admin import ReadOnlyAdmin
from teams.models import Equipment, LedgerEntry, Result, Team


@admin.register(Team)
class TeamAdmin(ReadOnlyAdmin):
    list_display = ["name", "game", "owner", "circuit", "money", "wins", "draws", "losses"]
    list_filter = ["game", "on_paper"]
    list_select_related = ["owner", "circuit"]
    search_fields = ["name", "owner__username"]
    exclude = ["loadout"]


@admin.register(Equipment)
class EquipmentAdmin(ReadOnlyAdmin):
    list_display = ["weapon", "team", "price_paid", "bought_at", "returned_at"]
    list_filter = ["weapon"]
    search_fields = ["team__name"]


@admin.register(LedgerEntry)
class LedgerEntryAdmin(ReadOnlyAdmin):
    list_display = ["note", "team", "kind", "amount", "balance", "created_at"]
    list_filter = ["kind"]
    search_fields = ["team__name"]


@admin.register(Result)
class ResultAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "circuit", "winner", "kind", "void", "played_at"]
    list_filter = ["kind", "void"]
    list_select_related = ["blue", "red", "circuit"]
    search_fields = ["blue__name", "red__name"]
    exclude = ["ledger_mark"]
