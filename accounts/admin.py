from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth
from django.contrib.auth.forms import AdminPasswordChangeForm, UserChangeForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts.models import User
from accounts.services.first_admin import is_only_admin
from accounts.services.mail_settings import offer_to_confirm
from accounts.services.passwords import forget_wrong_passwords


class UserForm(UserChangeForm):
    def clean_username(self) -> str:
        name = self.cleaned_data["username"]
        if name != self.instance.username and User.objects.filter(username__iexact=name).exclude(pk=self.instance.pk):
            raise ValidationError("That username is taken. Letter case does not make it a different one.")
        return name

    def clean(self) -> dict[str, Any]:
        stays_admin = all(self.cleaned_data.get(name) for name in ("is_active", "is_staff", "is_superuser"))
        if not stays_admin and is_only_admin(self.instance):
            raise ValidationError("This is the site's only admin. Make someone else a superuser first.")
        return super().clean() or self.cleaned_data


class PasswordForm(AdminPasswordChangeForm):
    def save(self, commit: bool = True) -> Any:
        forget_wrong_passwords(self.user.get_username())
        return super().save(commit)


@admin.register(User)
class UserAdmin(auth.UserAdmin):
    form = UserForm
    change_password_form = PasswordForm
    list_display = ["username", "email", "is_guest", "is_staff", "is_active", "date_joined"]
    list_filter = ["is_guest", "is_staff", "is_active"]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        # The site names guests and former players itself, with a space that no form accepts.
        return ["username"] if obj and " " in obj.username else []

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        new_address = "email" in form.changed_data
        if new_address:
            obj.email_status = User.EmailStatus.UNCONFIRMED
        super().save_model(request, obj, form, change)
        if new_address:
            offer_to_confirm(obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Results and ledgers refer to their players. Untick "active" to shut someone out."""
        return False
