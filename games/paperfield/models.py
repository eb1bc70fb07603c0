"""Paperfield's editable tables. The rules decide which values are valid."""

from django.db import models
from simple_history.models import HistoricalRecords


class Row(models.Model):
    slug = models.SlugField(unique=True)
    history = HistoricalRecords(inherit=True)

    class Meta:
        abstract = True
        ordering = ["pk"]


class Unit(Row):
    name = models.CharField(max_length=40)
    reach = models.PositiveSmallIntegerField(help_text="In boxes, counting the target's.")
    strength = models.PositiveSmallIntegerField(help_text="The damage roll that destroys it. Cover adds 1.")
    retired = models.BooleanField(default=False, help_text="It leaves the field builder. Fields that have it keep it.")

    def __str__(self) -> str:
        return self.name


class Structure(Row):
    name = models.CharField(max_length=40)
    strength = models.PositiveSmallIntegerField(help_text="The damage roll that destroys it.")

    def __str__(self) -> str:
        return self.name


class Die(Row):
    faces = models.JSONField(help_text="Six faces, separated by commas.")

    class Meta(Row.Meta):
        verbose_name_plural = "dice"

    def __str__(self) -> str:
        return f"{self.slug.capitalize()} die"
