from django.urls import path

from accounts.api import auth, notices

urlpatterns = [
    path("auth/register/", auth.RegisterView.as_view()),
    path("auth/token/", auth.TokenView.as_view()),
    path("auth/confirm-email/", notices.ConfirmEmailView.as_view()),
    path("account/send-confirmation/", notices.SendConfirmationView.as_view()),
    path("account/notices/", notices.NoticesView.as_view()),
    path("account/devices/", notices.DevicesView.as_view()),
    path("account/devices/<int:device>/", notices.OneDeviceView.as_view()),
    path("account/devices/<int:device>/test/", notices.TestPushView.as_view()),
]
