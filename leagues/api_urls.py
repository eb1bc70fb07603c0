from django.urls import include, path

urlpatterns = [path("", include("leagues.files.api_urls"))]
