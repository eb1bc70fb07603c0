from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import AdminsOnly, caller
from core.spreadsheets.downloads import EXTENSION, FILE_RESPONSES, DownloadView
from core.spreadsheets.uploads import FILE_REQUEST, UploadView
from games.api.serializers import GAME_IN_PATH
from workbench.api.serializers import WeaponImportOptions, WeaponImportSerializer
from workbench.sheets import armed_book, import_weapons, preview_weapons, weapon_file


@extend_schema(parameters=[GAME_IN_PATH, EXTENSION], tags=["tables"])
class WeaponExportView(DownloadView):
    @extend_schema(operation_id="games_weapons_export", responses=FILE_RESPONSES)
    def get(self, request: Request, game: str, extension: str) -> HttpResponse:
        """The weapon table, in the form that the import reads."""
        return weapon_file(request, game, extension)


@extend_schema(parameters=[GAME_IN_PATH, WeaponImportOptions], tags=["tables"])
class WeaponImportView(UploadView):
    permission_classes = [AdminsOnly]

    @extend_schema(request=FILE_REQUEST, responses=WeaponImportSerializer)
    def post(self, request: Request, game: str) -> Response:
        """Edit and add weapons from a spreadsheet, all or nothing."""
        armed_book(game)
        data, options = self.receive(request, WeaponImportOptions)
        preview, digest = options.pop("preview"), options.pop("digest")
        if preview:
            plan = preview_weapons(game, data, **options)
        else:
            plan = import_weapons(caller(request), game, data, digest, **options)
        return Response(WeaponImportSerializer(vars(plan) | {"preview": preview, "digest": plan.digest}).data)
