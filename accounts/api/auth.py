"""Getting a token, by signing up or with a password."""

from allauth.account.adapter import get_adapter
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.serializers import CredentialsSerializer, TokenSerializer
from accounts.forms import SignupForm
from accounts.services.admission import check_admission
from accounts.services.tokens import token_for
from core.api.validation import validated
from core.refusals import Refusal


class CredentialsView(APIView):
    authentication_classes = ()
    permission_classes = ()


class RegistrationSerializer(CredentialsSerializer):
    invitation = serializers.CharField(
        default="", allow_blank=True, help_text="The key from an invitation link, if the site is by invitation only."
    )


class RegisterView(CredentialsView):
    @extend_schema(summary="Make an account", request=RegistrationSerializer, responses={201: TokenSerializer})
    def post(self, request: Request) -> Response:
        given = validated(RegistrationSerializer, request)
        check_admission(given["invitation"])
        form = SignupForm({"username": given["username"], "password1": given["password"]})
        if not form.is_valid():
            raise serializers.ValidationError(
                {name.removesuffix("1"): [*faults] for name, faults in form.errors.items()}
            )
        return Response({"token": token_for(form.save(request._request, given["invitation"]))}, status=201)


class TokenView(CredentialsView):
    @extend_schema(summary="Get an account's token", request=CredentialsSerializer, responses=TokenSerializer)
    def post(self, request: Request) -> Response:
        user = get_adapter().authenticate(request._request, **validated(CredentialsSerializer, request))
        if user is None or not user.is_active:
            raise Refusal("wrong_password", "That username and password do not match.")
        return Response({"token": token_for(user)})
