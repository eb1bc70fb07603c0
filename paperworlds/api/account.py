"""Taking your data, and leaving."""

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import caller
from core.api.validation import validated
from core.rate_limits import limit
from paperworlds.api.serializers import AccountDeletionSerializer
from paperworlds.queries.account_export import export_account
from paperworlds.services.account_deletion import delete_account


class ExportView(APIView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(summary="Everything held about your account", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        user = caller(request)
        limit("export", user.pk)
        return Response(export_account(user))


class DeletionView(APIView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(summary="Delete your account", request=AccountDeletionSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Resigns or leaves your matches and leagues. Your teams and results stay, without your name."""
        delete_account(caller(request), **validated(AccountDeletionSerializer, request))
        return Response(status=204)
