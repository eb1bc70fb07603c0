from django.urls import path

from games.arena import views

app_name = "arena"
urlpatterns = [path("editor/", views.board_editor, name="board_editor")]
