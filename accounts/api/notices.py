"""Your address, your choice of notices, and the devices that get them."""

from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import caller
from accounts.api import serializers
from accounts.models import Device, Notice, User
from accounts.queries.notices import EMAIL, choices_of
from accounts.services import devices
from accounts.services.mail_settings import ask_to_confirm, confirm_by_link, set_address
from accounts.services.notices import save_choices
from accounts.services.push_key import public_push_key
from core.api.validation import validated


class NoticesView(APIView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(summary="How you get notices", responses=serializers.NoticeSettingsSerializer)
    def get(self, request: Request) -> Response:
        user = caller(request)
        return Response(
            {
                "email": user.email,
                "email_confirmed": user.email_status == User.EmailStatus.CONFIRMED,
                "email_turns": user.email_turns,
                "choices": choices_of(user),
                "push_key": public_push_key(),
            }
        )

    @extend_schema(request=serializers.NoticeSettingsSerializer, responses=serializers.NoticeSettingsSerializer)
    def patch(self, request: Request) -> Response:
        """What you leave out stays as it is. A new address is sent the link that confirms it."""
        user, body = caller(request), validated(serializers.NoticeSettingsSerializer, request)
        choices = body.get("choices", {})
        if "email_turns" in body:
            choices.setdefault(Notice.Kind.TURN, {}).setdefault(EMAIL, body["email_turns"])
        with transaction.atomic():
            save_choices(user, choices)
            if "email" in body:
                set_address(user, body["email"])
        return self.get(request)


class SendConfirmationView(APIView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(summary="Send the link that confirms your address", request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        ask_to_confirm(caller(request))
        return Response(status=204)


class ConfirmEmailView(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(summary="Confirm an address", request=serializers.ConfirmationSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        confirm_by_link(**validated(serializers.ConfirmationSerializer, request))
        return Response(status=204)


class DevicesView(GenericAPIView[Any]):
    permission_classes = (IsAuthenticated,)
    queryset = Device.objects.none()

    @extend_schema(summary="Your devices that get web push", responses=serializers.DeviceSerializer(many=True))
    def get(self, request: Request) -> Response:
        page = self.paginate_queryset(caller(request).devices.all())
        return self.get_paginated_response(serializers.DeviceSerializer(page, many=True).data)

    @extend_schema(request=serializers.SubscriptionSerializer, responses={201: serializers.DeviceSerializer})
    def post(self, request: Request) -> Response:
        """The body is a browser's `PushSubscription`, made with the `push_key` from `account/notices/`."""
        body = validated(serializers.SubscriptionSerializer, request)
        name = body.get("name") or devices.device_name(request.headers.get("User-Agent", ""))
        keys = body["keys"]
        device = devices.add_device(caller(request), body["endpoint"], keys["p256dh"], keys["auth"], name)
        return Response(serializers.DeviceSerializer(device).data, status=201)


class OneDeviceView(APIView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(summary="Turn push off for a device", responses={204: None})
    def delete(self, request: Request, device: int) -> Response:
        devices.find_device(caller(request), device).delete()
        return Response(status=204)


class TestPushView(APIView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(summary="Send a device a test", request=None, responses={202: None})
    def post(self, request: Request, device: int) -> Response:
        devices.send_test_push(devices.find_device(caller(request), device))
        return Response(status=202)
