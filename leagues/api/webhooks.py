"""A league's webhooks. Only its organisers may read them, since an address lets anyone post there."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.serializers import LastDeliverySerializer
from accounts.models.notices import LONGEST_URL
from core.addresses import shared_origin
from core.api.validation import validated
from leagues.access import find_in
from leagues.api.desk import DeskView
from leagues.models import Webhook
from leagues.services import webhooks


class WebhookSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    url = serializers.CharField(max_length=LONGEST_URL)
    format = serializers.ChoiceField(
        Webhook.Format.choices, required=False, help_text="By default the address decides."
    )
    secret = serializers.CharField(read_only=True, help_text="It signs the `json` format.")
    stopped = serializers.BooleanField(read_only=True, help_text="Its address is dead. A test starts it again.")
    waiting = serializers.IntegerField(read_only=True, source="posts.count", help_text="Posts not yet delivered.")
    last_delivery = LastDeliverySerializer(read_only=True, allow_null=True)


class Webhooks(DeskView):
    @extend_schema(responses=WebhookSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        return self.paged(WebhookSerializer, self.league.webhooks.all())

    @extend_schema(request=WebhookSerializer, responses={201: WebhookSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Post the league's pairings, results, overdue games and champion to this address from now on."""
        body = validated(WebhookSerializer, request)
        site_url = shared_origin(request).url
        webhook = webhooks.add_webhook(self.user, self.league, body["url"], body.get("format"), site_url)
        return Response(WebhookSerializer(webhook).data, status=201)


class OneWebhook(DeskView):
    @extend_schema(responses=WebhookSerializer)
    def get(self, request: Request, pk: int, webhook: int) -> Response:
        return Response(WebhookSerializer(find_in(self.league.webhooks.all(), webhook)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, webhook: int) -> Response:
        webhooks.remove_webhook(self.user, find_in(self.league.webhooks.all(), webhook))
        return Response(status=204)


class TestWebhook(DeskView):
    @extend_schema(request=None, responses={202: None})
    def post(self, request: Request, pk: int, webhook: int) -> Response:
        """Queue a test. The webhook's `last_delivery` then says how it went."""
        webhooks.send_test_post(self.user, find_in(self.league.webhooks.all(), webhook))
        return Response(status=202)
