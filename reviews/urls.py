from django.urls import path

from reviews import views

app_name = "reviews"
urlpatterns = [
    path("matches/<slug:code>/review/", views.detail, name="detail"),
    path("matches/<slug:code>/review/play/", views.play, name="play"),
]
