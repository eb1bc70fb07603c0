"""The Django admin as a part of this site."""

from allauth.account import admin as _registers_addresses  # noqa: F401
from allauth.account.models import EmailAddress
from django.contrib import admin
from rest_framework.authtoken import admin as _registers_tokens  # noqa: F401
from rest_framework.authtoken.models import TokenProxy

from accounts.views.signing_in import keeping_guests_things

admin.site.site_header = admin.site.site_title = "Paperworlds"
admin.site.index_title = "Administration"
# Its list shows every user's API token in full.
admin.site.unregister(TokenProxy)
# An account's address is on the user. allauth's own list of addresses is not used.
admin.site.unregister(EmailAddress)
admin.site.login = keeping_guests_things(admin.site.login)  # type: ignore[method-assign]
