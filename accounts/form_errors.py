"""Refusals on a page with a form, where what was typed must not be lost."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.forms import BaseForm

from accounts.refusals import Forbidden, Refusal


@contextmanager
def refusals_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a refusal among the form's errors, and carry on after the block."""
    try:
        yield
    except Forbidden:
        raise
    except Refusal as refusal:
        form.add_error(field, refusal.detail)
