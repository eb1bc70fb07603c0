from django.contrib import admin

from games.paperfield.models import Die, Structure, Unit
from games.paperfield.tables import DICE, STRUCTURES, UNITS
from games.tables.admin import TableAdmin


class PaperfieldAdmin(TableAdmin):
    game = "paperfield"


@admin.register(Unit)
class UnitAdmin(PaperfieldAdmin):
    table = UNITS


@admin.register(Structure)
class StructureAdmin(PaperfieldAdmin):
    table = STRUCTURES


@admin.register(Die)
class DieAdmin(PaperfieldAdmin):
    table = DICE
    list_display = ["__str__", "shows"]

    @admin.display(description="Faces")
    def shows(self, die: Die) -> str:
        return DICE.show("faces", die.faces)
