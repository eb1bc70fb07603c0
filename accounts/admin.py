from django.contrib import admin
from django.contrib.auth import admin as auth
from django.http import HttpRequest

from accounts.models import User


@admin.register(User)
class UserAdmin(auth.UserAdmin):
    list_display = ["username", "email", "is_guest", "is_staff", "is_active", "date_joined"]
    list_filter = ["is_guest", "is_staff", "is_active"]

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Results and ledgers refer to their players. Untick "active" to shut someone out."""
        return False
