from django.urls import include, path

urlpatterns = [path("", include("paperworlds.workbench.files.api_urls"))]
