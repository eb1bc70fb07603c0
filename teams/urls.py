from django.urls import path

from teams.views import archiving, crests, identity, sheets, shop, teams

app_name = "teams"
urlpatterns = [
    path("", teams.team_list, name="list"),
    path("new/", teams.new, name="new"),
    path("crests/<slug:design>.svg", crests.crest_picture, name="crest"),
    path("<int:pk>/", teams.sheet, name="sheet"),
    path("<int:pk>/rename/", teams.rename, name="rename"),
    path("<int:pk>/identity/", identity.identity, name="identity"),
    path("<int:pk>/archive/", archiving.archive, name="archive"),
    path("<int:pk>/shop/", shop.shop_front, name="shop"),
    path("<int:pk>/shop/buy/", shop.buy, name="buy"),
    path("<int:pk>/shop/return/", shop.give_back, name="return"),
    path("<int:pk>/loadout/", teams.loadout, name="loadout"),
    path("<int:pk>/export.<str:extension>", sheets.export_team, name="export"),
]
