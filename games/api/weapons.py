"""The site's weapon table. A league that has pinned its own is not affected by anything here."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api_requests import caller
from accounts.refusals import Conflict
from games.api.common import AdminsWrite, body_of
from games.editing import BadEdits, Fault, apply_edits
from games.gear_tables import WEAPONS, games_with_gear
from games.models import Weapon
from games.rules.basics import Json


class WeaponSerializer(serializers.ModelSerializer[Weapon]):
    game = serializers.CharField(required=False, help_text="The first game with weapons, unless another is named.")

    class Meta:
        model = Weapon
        fields = ["slug", "game", *WEAPONS.columns]


class WeaponEditSerializer(WeaponSerializer):
    reason = serializers.CharField(required=False, help_text="Kept in the history.")

    class Meta(WeaponSerializer.Meta):
        fields = [*WeaponSerializer.Meta.fields, "reason"]


class Identity(serializers.Serializer[Json]):
    """The parts of a body that are not cells of the table."""

    slug = serializers.CharField(max_length=50)
    reason = serializers.CharField(required=False, allow_blank=True)
    game = serializers.ChoiceField(games_with_gear(), default=games_with_gear()[0])


class WeaponViewSet(viewsets.ReadOnlyModelViewSet[Weapon]):
    """Every weapon, retired ones too. Admins may add and edit them, and retire one by setting `retired`."""

    queryset = Weapon.objects.all()
    serializer_class = WeaponSerializer
    permission_classes = [AdminsWrite]
    lookup_field = "slug"
    lookup_value_regex = r"[-\w]+"

    @extend_schema(request=WeaponEditSerializer, responses={201: WeaponSerializer})
    def create(self, request: Request) -> Response:
        given = _identity(body_of(request))
        if Weapon.objects.filter(slug=given["slug"]).exists():
            raise Conflict("slug_taken", "There is already a weapon with that slug.")
        return Response(_save(request, given, seen={}), status=201)

    @extend_schema(request=WeaponEditSerializer)
    def partial_update(self, request: Request, slug: str) -> Response:
        weapon = self.get_object()
        given = _identity({"slug": slug, "game": weapon.game} | body_of(request))
        for column in ("slug", "game"):
            if given[column] != getattr(weapon, column):
                raise BadEdits(weapon.game, [Fault(WEAPONS.key, slug, column, "This never changes.")])
        return Response(_save(request, given))


def _identity(body: Json) -> Json:
    identity = Identity(data=body)
    identity.is_valid(raise_exception=True)
    return identity.validated_data


def _save(request: Request, given: Json, seen: Json | None = None) -> Json:
    slug = given["slug"]
    cells = {column: value for column, value in body_of(request).items() if column not in ("slug", "game", "reason")}
    apply_edits(
        caller(request),
        given["game"],
        {WEAPONS.key: {slug: cells}},
        None if seen is None else {WEAPONS.key: {slug: seen}},
        given.get("reason", ""),
    )
    return WeaponSerializer(Weapon.objects.get(slug=slug)).data
