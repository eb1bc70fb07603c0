from django.urls import path
from rest_framework.routers import SimpleRouter

from matches.api.loans import LoanRoutes
from matches.api.moves import MoveRoutes
from matches.api.records import OpenRecord, RecordRoutes
from matches.api.seats import SeatRoutes

router = SimpleRouter()
router.register("matches", SeatRoutes, "api-match")
router.register("matches", LoanRoutes, "api-loan")
router.register("matches", MoveRoutes, "api-move")
router.register("matches", RecordRoutes, "api-record")
urlpatterns = [*router.urls, path("records/frames/", OpenRecord.as_view(), name="api-open-record")]
