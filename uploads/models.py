from django.db import models
from django.urls import reverse


def picture_url(digest: str) -> str:
    return reverse("uploads:picture", args=[digest])


class WithoutBytes(models.Manager["Picture"]):
    def get_queryset(self) -> models.QuerySet["Picture"]:
        return super().get_queryset().defer("png")


class Picture(models.Model):
    """A picture as the site encoded it. It never changes, so browsers may keep it for good."""

    # Of the pixels and not of the PNG, so that sites with different versions of Pillow agree on it.
    digest = models.CharField(primary_key=True, max_length=64)
    png = models.BinaryField()
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    created = models.DateTimeField(auto_now_add=True)

    objects = WithoutBytes()

    class Meta:
        base_manager_name = "objects"

    def __str__(self) -> str:
        return f"A picture of {self.width} by {self.height} pixels"

    @property
    def url(self) -> str:
        return picture_url(self.digest)


class Art(models.Model):
    """A picture that takes the place of the drawn art for one row of a game's tables."""

    game = models.CharField(max_length=30)
    table = models.CharField(max_length=30)
    row = models.CharField(max_length=60)
    picture = models.ForeignKey(Picture, models.PROTECT, related_name="+")
    framed = models.JSONField(
        help_text="The digest of each picture made from it, by the name of the drawing it replaces."
    )

    class Meta:
        verbose_name_plural = "art"
        constraints = [models.UniqueConstraint(fields=["game", "table", "row"], name="one_picture_a_row")]

    def __str__(self) -> str:
        return f"{self.table}/{self.row}"
