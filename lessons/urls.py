from django.urls import path

from lessons import views

app_name = "lessons"
urlpatterns = [
    path("lessons/", views.index, name="index"),
    path("lessons/<slug:game>/next/", views.carry_on, name="next"),
    path("lessons/<slug:game>/<slug:lesson>/", views.start, name="start"),
]
