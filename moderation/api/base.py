from typing import Any

from rest_framework.generics import GenericAPIView
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from moderation.access import SiteOwnersOnly
from moderation.models import LogLine


class OwnersView(GenericAPIView[Any]):
    permission_classes: Any = (SiteOwnersOnly,)
    queryset = LogLine.objects.none()

    def paged(self, shape: type[Serializer[Any]], rows: Any) -> Response:
        return self.get_paginated_response(shape(self.paginate_queryset(rows), many=True).data)
