from django.urls import include, path

app_name = "workbench"
urlpatterns = [path("", include("paperworlds.workbench.files.urls"))]
