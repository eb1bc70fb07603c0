"""The site's settings, its logo and its invitations."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import caller
from accounts.models import Invitation
from accounts.queries.site import site_settings
from core.api.validation import validated
from moderation.access import SiteOwnersOnly
from moderation.api.base import OwnersView
from moderation.api.serializers import NewSiteInvitationSerializer, SiteInvitationSerializer, SiteSerializer
from moderation.services import site
from uploads.api import PICTURE_REQUEST, PictureUploadView


class Site(OwnersView):
    def get_permissions(self) -> Any:
        return [] if self.request.method in SAFE_METHODS else super().get_permissions()

    @extend_schema(summary="The site's name, texts and rules for getting in", responses=SiteSerializer)
    def get(self, request: Request) -> Response:
        return Response(SiteSerializer(site_settings()).data)

    @extend_schema(summary="Change the site's settings", request=SiteSerializer, responses=SiteSerializer)
    def patch(self, request: Request) -> Response:
        return Response(SiteSerializer(site.configure_site(caller(request), **validated(SiteSerializer, request))).data)


class Logo(PictureUploadView):
    permission_classes = (SiteOwnersOnly,)

    @extend_schema(summary="Upload the site's logo", request=PICTURE_REQUEST, responses=SiteSerializer)
    def put(self, request: Request) -> Response:
        logo = self.receive_picture(request, site.LOGO_SIDE)
        return Response(SiteSerializer(site.set_logo(caller(request), logo)).data)

    @extend_schema(summary="Go back to the usual logo", responses={204: None})
    def delete(self, request: Request) -> Response:
        site.set_logo(caller(request), None)
        return Response(status=204)


class Invitations(OwnersView):
    @extend_schema(summary="The invitations to sign up", responses=SiteInvitationSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.paged(SiteInvitationSerializer, Invitation.objects.all())

    @extend_schema(request=NewSiteInvitationSerializer, responses={201: SiteInvitationSerializer})
    def post(self, request: Request) -> Response:
        made = site.invite(caller(request), **validated(NewSiteInvitationSerializer, request))
        return Response(SiteInvitationSerializer(made).data, status=201)


class OneInvitation(OwnersView):
    @extend_schema(summary="Withdraw an invitation", responses={204: None})
    def delete(self, request: Request, invitation: int) -> Response:
        site.withdraw_invitation(caller(request), invitation)
        return Response(status=204)
