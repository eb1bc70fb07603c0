from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.response import Response

from core.spreadsheets.uploads import ImportOptions
from games.api.serializers import ChangeSerializer, EditsField
from games.rules.basics import LEVELS, Json
from games.rules.registry import GAMES
from workbench.api import serializers as shapes
from workbench.lab.figures import compare_figures
from workbench.lab.findings import VERDICTS
from workbench.models import Draft, Trial
from workbench.queries.art import art_changes
from workbench.queries.drafts import changes_in
from workbench.services.trials import FEWEST_GAMES, MOST_GAMES, USUAL_GAMES


class VersionSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(
        required=False, help_text="As you last read it. If it has risen, the answer is 409."
    )


class DraftEditSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(default="", allow_blank=True, help_text="Kept in the history once it is published.")
    edits = EditsField()


class NewDraftSerializer(DraftEditSerializer):
    game = serializers.ChoiceField(GAMES)


class RevisedDraftSerializer(DraftEditSerializer, VersionSerializer):
    pass


class ArtChangeSerializer(serializers.Serializer[Any]):
    table = serializers.CharField()
    row = serializers.CharField()
    name = serializers.CharField()
    before = serializers.ListField(child=serializers.CharField(), help_text="The addresses of its pictures now.")
    after = serializers.ListField(child=serializers.CharField())
    uploaded = serializers.BooleanField(help_text="False if it goes back to the drawn art.")


class DraftSerializer(serializers.ModelSerializer[Draft]):
    author = serializers.CharField(source="author.username", allow_null=True)
    changes = serializers.SerializerMethodField()
    art = serializers.SerializerMethodField()

    class Meta:
        model = Draft
        fields = [
            "id",
            "game",
            "name",
            "author",
            "version",
            "edits",
            "changes",
            "art",
            "boards",
            "updated_at",
            "published_at",
        ]

    @extend_schema_field(ArtChangeSerializer(many=True))
    def get_art(self, draft: Draft) -> Any:
        return ArtChangeSerializer(art_changes(draft), many=True).data

    @extend_schema_field(ChangeSerializer(many=True))
    def get_changes(self, draft: Draft) -> Any:
        return ChangeSerializer(changes_in(draft), many=True).data


class CellSerializer(serializers.Serializer[Any]):
    measure = serializers.CharField(source="measure.heading")
    before = serializers.FloatField(allow_null=True)
    after = serializers.FloatField(allow_null=True)


class LineSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    name = serializers.CharField()
    cells = CellSerializer(many=True)


class ComparisonSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    note = serializers.CharField()
    lines = LineSerializer(many=True)


class FiguresSerializer(serializers.Serializer[Any]):
    figures = ComparisonSerializer(many=True)


class NewTrialSerializer(serializers.Serializer[Any]):
    draft = serializers.IntegerField(required=False, help_text="The draft to compare with today's tables.")
    game = serializers.ChoiceField(GAMES, required=False, help_text="With no draft: measure a board of this game.")
    options = serializers.DictField(required=False, help_text="As for a match, the board included.")
    games = serializers.IntegerField(min_value=FEWEST_GAMES, max_value=MOST_GAMES, default=USUAL_GAMES)
    level = serializers.ChoiceField(LEVELS, default="normal")
    everything = serializers.BooleanField(default=False, help_text="Play every contest that the game has.")

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if ("draft" in given) == ("game" in given):
            raise serializers.ValidationError("Name either a draft or a game.")
        return given


class EstimateSerializer(serializers.Serializer[Any]):
    value = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()


class FindingSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(source="entry.key")
    name = serializers.CharField(source="entry.label")
    detail_before = serializers.CharField(source="entry.detail_before", allow_null=True)
    detail_after = serializers.CharField(source="entry.detail_after", allow_null=True)
    games = serializers.IntegerField(source="entry.played")
    before = EstimateSerializer(allow_null=True)
    after = EstimateSerializer(allow_null=True)
    shift = EstimateSerializer(allow_null=True)
    verdict = serializers.ChoiceField(list(VERDICTS), help_text="Empty until the run has finished.")


class TrialSerializer(serializers.ModelSerializer[Trial]):
    played = serializers.IntegerField()
    total = serializers.IntegerField()
    found = serializers.BooleanField(source="report.found", help_text="Whether anything stands clear of the noise.")
    summary = serializers.ListField(source="report.summary", child=serializers.CharField())
    findings = FindingSerializer(source="report.findings", many=True)

    class Meta:
        model = Trial
        fields = [
            "id",
            "game",
            "draft",
            "board",
            "setting",
            "status",
            "played",
            "total",
            "found",
            "summary",
            "findings",
        ]


class EvidenceQuerySerializer(serializers.Serializer[Any]):
    computers = serializers.BooleanField(default=False, help_text="Count the computer's games too.")


class BoardRecordSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    name = serializers.CharField()
    games = serializers.IntegerField()
    share = EstimateSerializer(allow_null=True)
    clear = serializers.BooleanField(help_text="Whether the share differs from a half by more than noise.")


class WeaponRecordSerializer(BoardRecordSerializer):
    bought = serializers.IntegerField()
    fielded = serializers.IntegerField()


class EvidenceSerializer(serializers.Serializer[Any]):
    matches = serializers.IntegerField()
    weapons = WeaponRecordSerializer(many=True)
    boards = BoardRecordSerializer(many=True)


class WeaponImportOptions(ImportOptions):
    digest = serializers.CharField(
        default="", help_text="From a preview. If the changes differ now, the answer is 409."
    )


class WeaponImportSerializer(serializers.Serializer):
    preview = serializers.BooleanField()
    changes = ChangeSerializer(many=True)
    unchanged = serializers.IntegerField()
    notes = serializers.ListField(child=serializers.CharField())
    digest = serializers.CharField()


def figures_response(game: str, before: Json, after: Json) -> Response:
    return Response(shapes.FiguresSerializer({"figures": compare_figures(game, before, after)}).data)
