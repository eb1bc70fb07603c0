from games import urls

app_name = "games"
urlpatterns = urls.urlpatterns
