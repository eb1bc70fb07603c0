from django.urls import path

from campaigns import views

app_name = "campaigns"
urlpatterns = [
    path("campaigns/<int:pk>/", views.detail, name="detail"),
    path("campaigns/<int:pk>/bouts/", views.bout, name="bout"),
    path("campaigns/<slug:game>/", views.ladder, name="ladder"),
    path("campaigns/<slug:game>/new/", views.new, name="new"),
    path("campaigns/<slug:game>/play/", views.play, name="play"),
]
