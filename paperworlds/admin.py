"""The Django admin as a part of this site."""

from django.contrib import admin
from rest_framework.authtoken import admin as _registers_tokens  # noqa: F401
from rest_framework.authtoken.models import TokenProxy

admin.site.site_header = admin.site.site_title = "Paperworlds"
admin.site.index_title = "Administration"
# Its list shows every user's API token in full.
admin.site.unregister(TokenProxy)
