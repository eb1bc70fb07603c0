"""What the site's owner has chosen for the whole site, and the invitations that let people in."""

import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone

from uploads.models import Picture, picture_url

DEFAULT_NAME = "Paperworlds"
LONGEST_NAME, LONGEST_NOTE = 40, 100
LONGEST_TEXTS = {"welcome": 1000, "contact": 1000, "privacy": 20_000}


class SiteSettings(models.Model):
    """One row, or none while everything is as shipped."""

    class Signup(models.TextChoices):
        OPEN = "open", "Open to anyone"
        INVITATION = "invitation", "By invitation only"

    name = models.CharField(max_length=LONGEST_NAME, default=DEFAULT_NAME)
    logo = models.ForeignKey(Picture, models.PROTECT, null=True, blank=True, related_name="+")
    welcome = models.TextField(blank=True, help_text="Markdown, for the front page.")
    contact = models.TextField(blank=True, help_text="Markdown.")
    privacy = models.TextField(blank=True, help_text="Markdown.")
    signup = models.CharField(max_length=10, choices=Signup, default=Signup.OPEN)
    league_links_admit = models.BooleanField(
        default=False, help_text="A league's invitation or a claim link counts as an invitation to the site."
    )
    guests = models.BooleanField(default=True, help_text="Visitors may play without signing up.")

    class Meta:
        verbose_name_plural = "site settings"

    def __str__(self) -> str:
        return self.name

    @property
    def logo_url(self) -> str | None:
        return picture_url(self.logo_id) if self.logo_id else None

    @property
    def renamed(self) -> bool:
        return self.name != DEFAULT_NAME

    @property
    def signup_is_open(self) -> bool:
        return self.signup == self.Signup.OPEN


def new_invitation_key() -> str:
    return secrets.token_urlsafe(16)


class Invitation(models.Model):
    """A secret link with which people may sign up. Revoking it deletes the row."""

    key = models.CharField(max_length=32, unique=True, default=new_invitation_key)
    note = models.CharField(max_length=LONGEST_NOTE, blank=True, help_text="Whom it is for.")
    places = models.PositiveIntegerField(default=1, help_text="How many accounts it can make.")
    used = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.note or "An invitation"

    def get_absolute_url(self) -> str:
        return reverse("account_signup", query={"invitation": self.key})

    @property
    def expired(self) -> bool:
        return self.expires_at <= timezone.now()

    @property
    def used_up(self) -> bool:
        return self.used >= self.places
