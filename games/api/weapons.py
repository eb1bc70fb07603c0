"""The site's weapon table. A league that has pinned its own is not affected by anything here."""

from drf_spectacular.utils import extend_schema
from rest_framework import viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import AdminsWrite, caller
from core.api.validation import body_of
from core.refusals import Conflict
from games.api.serializers import WeaponEditSerializer, WeaponIdentitySerializer, WeaponSerializer
from games.models import Weapon
from games.rules.basics import Json
from games.tables.editing import apply_edits
from games.tables.gear import WEAPONS
from games.tables.validation import BadEdits, Fault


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
    identity = WeaponIdentitySerializer(data=body)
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
