"""The tables that admins edit, and the boards that users draw. A match copies what it needs when it starts."""

from django.conf import settings
from django.core.validators import BaseValidator, MaxValueValidator, MinValueValidator
from django.db import models
from simple_history.models import HistoricalRecords


def between(least: int, most: int) -> list[BaseValidator]:
    message = f"Use a whole number from {least} to {most:,}."
    return [MinValueValidator(least, message), MaxValueValidator(most, message)]


class Weapon(models.Model):
    class Kind(models.TextChoices):
        GUN = "gun"
        HAND = "hand", "Hand weapon"
        GEAR = "gear"

    class Special(models.TextChoices):
        ACCURACY = "accuracy", "Adds Accuracy"
        SPLASH = "splash"
        SURE_HIT = "sure_hit", "Hits with no roll"

    game = models.CharField(max_length=30)
    slug = models.SlugField(
        unique=True, help_text="Its name in files and the API, such as plasma-gun. It never changes."
    )
    name = models.CharField(max_length=40)
    kind = models.CharField(max_length=10, choices=Kind)
    price = models.PositiveIntegerField(validators=between(1, 100_000))
    strength = models.PositiveSmallIntegerField(
        "WS", default=0, validators=between(0, 999), help_text="The damage of a hit. Gear has none."
    )
    range = models.PositiveSmallIntegerField(default=0, validators=between(0, 999), help_text="In squares, for a gun.")
    defence = models.PositiveSmallIntegerField(
        "DC", default=0, validators=between(0, 99), help_text="Added to the defender's roll, for a hand weapon."
    )
    special = models.CharField(max_length=10, choices=Special, blank=True)
    accuracy_bonus = models.PositiveSmallIntegerField(
        default=0, validators=between(0, 99), help_text="Added to the shooter's Accuracy."
    )
    splash_radius = models.PositiveSmallIntegerField(
        default=0, validators=between(0, 99), help_text="Squares from the target."
    )
    splash_roll = models.PositiveSmallIntegerField(
        default=0, validators=between(0, 6), help_text="A bystander is caught on this roll or more."
    )
    splash_reduction = models.PositiveSmallIntegerField(
        default=0, validators=between(0, 99), help_text="Taken off WS for a bystander."
    )
    effects = models.CharField(
        max_length=200,
        blank=True,
        default="",
        help_text="Any that it has as well as its special, each with its numbers, as in “burn 2 2, knock_back 1”.",
    )
    retired = models.BooleanField(default=False, help_text="It leaves the shop, and stays with the teams that own it.")
    history = HistoricalRecords()

    class Meta:
        ordering = ["kind", "price", "slug"]

    def __str__(self) -> str:
        return self.name


class Roster(models.Model):
    game = models.CharField(max_length=30)
    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=40)
    retired = models.BooleanField(default=False, help_text="New teams cannot choose it. Teams that have it keep it.")
    history = HistoricalRecords()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Counter(models.Model):
    roster = models.ForeignKey(Roster, models.CASCADE, related_name="counters")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=40)
    hp = models.PositiveSmallIntegerField("HP", validators=between(1, 999))
    speed = models.PositiveSmallIntegerField(validators=between(1, 30))
    accuracy = models.PositiveSmallIntegerField(validators=between(0, 99))
    combat = models.PositiveSmallIntegerField(validators=between(0, 99))
    history = HistoricalRecords()

    class Meta:
        ordering = ["roster", "number"]
        constraints = [models.UniqueConstraint(fields=["roster", "number"], name="one_counter_a_number")]

    def __str__(self) -> str:
        return self.name


class Board(models.Model):
    """A map or field made on the site. It never changes, so challenges and leagues can name it by its slug."""

    game = models.CharField(max_length=30)
    slug = models.SlugField(unique=True, max_length=60)
    name = models.CharField(max_length=40)
    layout = models.JSONField()
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="boards")
    public = models.BooleanField(default=False, help_text="Offered to everyone, not only its maker.")
    shelved = models.BooleanField(default=False, help_text="No longer offered. Whatever uses it still can.")
    hidden = models.BooleanField(default=False, db_default=False, help_text="By the site's owner, or by being deleted.")
    deleted = models.BooleanField(
        default=False, db_default=False, help_text="It is kept only for the games played on it."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
