from django.urls import path

from campaigns.api import campaigns

urlpatterns = [
    path("campaigns/", campaigns.Campaigns.as_view()),
    path("campaigns/<int:pk>/", campaigns.OneCampaign.as_view()),
    path("campaigns/<int:pk>/bouts/", campaigns.Bouts.as_view()),
]
