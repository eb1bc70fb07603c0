from django.urls import path

from lessons.api import lessons

urlpatterns = [
    path("lessons/", lessons.Courses.as_view()),
    path("lessons/<slug:game>/<slug:lesson>/", lessons.Start.as_view()),
    path("matches/<str:code>/tip/", lessons.CurrentTip.as_view(), name="api-lesson-tip"),
]
