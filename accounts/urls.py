from allauth.account import views as allauth
from django.urls import path, re_path

from accounts.access import needs_mail, require_account
from accounts.views import account, notices
from accounts.views.signing_in import ChooseNewPassword, SignUp

urlpatterns = [
    path("", account.account, name="account"),
    path("token/", account.renew_token, name="renew_token"),
    path("first-admin/<slug:key>/", account.first_admin, name="first_admin"),
    path("stop-emails/<key>/", account.stop_emails, name="stop_emails"),
    path("confirm-email/<key>/", notices.confirm_email, name="confirm_email"),
    path("send-confirmation/", notices.send_confirmation, name="send_confirmation"),
    path("notices/", notices.notices, name="notices"),
    path("devices/", notices.add_device, name="add_device"),
    path("devices/renew/", notices.renew_device, name="renew_device"),
    path("devices/<int:device>/", notices.change_device, name="change_device"),
    path("push-worker.js", notices.push_worker, name="push_worker"),
    path("signup/", SignUp.as_view(), name="account_signup"),
    path("login/", allauth.login, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("password/change/", require_account(allauth.password_change), name="account_change_password"),
    path("password/set/", require_account(allauth.password_set), name="account_set_password"),
    path("password/reset/", needs_mail(allauth.password_reset), name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    path("password/reset/key/done/", allauth.password_reset_from_key_done, name="account_reset_password_from_key_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        needs_mail(ChooseNewPassword.as_view()),
        name="account_reset_password_from_key",
    ),
]
