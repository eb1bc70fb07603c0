from django.urls import path

from accounts import api

urlpatterns = [
    path("auth/register/", api.RegisterView.as_view()),
    path("auth/token/", api.TokenView.as_view()),
]
