from allauth.account import views as allauth
from django.urls import path, re_path

from accounts import views
from accounts.access import signed_up
from accounts.views import needs_mail

urlpatterns = [
    path("", views.account, name="account"),
    path("token/", views.renew_token, name="renew_token"),
    path("first-admin/<slug:key>/", views.first_admin, name="first_admin"),
    path("stop-emails/<key>/", views.stop_emails, name="stop_emails"),
    path("signup/", allauth.signup, name="account_signup"),
    path("login/", allauth.login, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("password/change/", signed_up(allauth.password_change), name="account_change_password"),
    path("password/set/", signed_up(allauth.password_set), name="account_set_password"),
    path("password/reset/", needs_mail(allauth.password_reset), name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    path("password/reset/key/done/", allauth.password_reset_from_key_done, name="account_reset_password_from_key_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        needs_mail(allauth.password_reset_from_key),
        name="account_reset_password_from_key",
    ),
]
