from rest_framework.routers import SimpleRouter

from reviews.api.reviews import ReviewRoutes

router = SimpleRouter()
router.register("matches", ReviewRoutes, "api-review")
urlpatterns = router.urls
