"""The choices that come with a sheet of results, from a page or the API."""

from rest_framework import serializers

from core.spreadsheets.dates import ORDERS
from core.spreadsheets.uploads import ImportOptions
from leagues.sheets.repeats import RECORD, SKIP


class ResultsOptions(ImportOptions):
    create_teams = serializers.BooleanField(default=False, help_text="Enter unknown names as teams kept on paper.")
    dates = serializers.ChoiceField(list(ORDERS), default="", allow_blank=True, help_text="How to read 03/04/2027.")
    repeats = serializers.ChoiceField(
        [SKIP, RECORD], default="", allow_blank=True, help_text="For rows that match results the league has."
    )
