"""What the forms of any app share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.forms import BaseForm

from core.refusals import Forbidden, Refusal


@contextmanager
def refusals_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a refusal among the form's errors, and carry on after the block."""
    try:
        yield
    except Forbidden:
        raise
    except Refusal as refusal:
        form.add_error(field, refusal.detail)


class Tiles(forms.ChoiceField):
    """Radio buttons, each with a label and a line of explanation, for `lobby/parts/tiles.html`."""

    def __init__(self, label: str, tiles: dict[str, tuple[str, str]], initial: str) -> None:
        super().__init__(label=label, choices=[(value, value) for value in tiles], initial=initial)
        self.tiles = tiles
