from django.urls import URLPattern

app_name = "paperfield"
urlpatterns: list[URLPattern] = []
