from django.urls import path

from matches import views

app_name = "matches"
urlpatterns = [
    path("open/", views.open_record, name="open_record"),
    path("<slug:code>/", views.detail, name="detail"),
]
