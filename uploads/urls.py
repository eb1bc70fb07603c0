from django.urls import path

from uploads import views

app_name = "uploads"
urlpatterns = [path("uploads/<slug:digest>.png", views.picture, name="picture")]
