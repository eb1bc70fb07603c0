from django.urls import path

from games.paperfield import views

app_name = "paperfield"
urlpatterns = [path("editor/", views.board_editor, name="board_editor")]
