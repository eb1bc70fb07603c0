from django.urls import path

from teams import exports, views

app_name = "teams"
urlpatterns = [
    path("", views.team_list, name="list"),
    path("new/", views.new, name="new"),
    path("<int:pk>/", views.sheet, name="sheet"),
    path("<int:pk>/rename/", views.rename, name="rename"),
    path("<int:pk>/shop/", views.shop_front, name="shop"),
    path("<int:pk>/shop/buy/", views.buy, name="buy"),
    path("<int:pk>/shop/return/", views.give_back, name="return"),
    path("<int:pk>/loadout/", views.loadout, name="loadout"),
    path("<int:pk>/export.<str:extension>", exports.export_team, name="export"),
]
