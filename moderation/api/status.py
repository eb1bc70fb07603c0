"""The status page and backups over HTTP, for the site's owner and their monitors."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import caller
from core.api.validation import validated
from moderation.access import SiteOwnersOnly
from moderation.api.status_serializers import BackupPlanSerializer, BackupsSerializer, SiteStatusSerializer
from moderation.queries.status import backup_status, site_status
from moderation.services.backups import ask_for_backup, change_plan


class SiteStatus(APIView):
    permission_classes = [SiteOwnersOnly]

    @extend_schema(responses=SiteStatusSerializer)
    def get(self, request: Request) -> Response:
        return Response(SiteStatusSerializer(site_status()).data)


class SiteBackups(APIView):
    permission_classes = [SiteOwnersOnly]

    @extend_schema(responses=BackupsSerializer)
    def get(self, request: Request) -> Response:
        return Response(BackupsSerializer(backup_status()).data)

    @extend_schema(request=BackupPlanSerializer, responses=BackupsSerializer)
    def patch(self, request: Request) -> Response:
        """Change the schedule, or the number to keep."""
        change_plan(caller(request), **validated(BackupPlanSerializer, request))
        return self.get(request)

    @extend_schema(request=None, responses={202: BackupsSerializer})
    def post(self, request: Request) -> Response:
        """Ask for a backup now. It has been made, or has failed, once `under_way` is false."""
        ask_for_backup(caller(request))
        return Response(BackupsSerializer(backup_status()).data, status=202)
