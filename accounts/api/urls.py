from django.urls import path

from accounts.api import auth

urlpatterns = [
    path("auth/register/", auth.RegisterView.as_view()),
    path("auth/token/", auth.TokenView.as_view()),
]
