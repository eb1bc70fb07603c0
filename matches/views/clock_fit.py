"""Whether a clock fits a round, for a form that is still being filled in."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from matches.forms import ClockFields
from matches.queries.clock_fit import clock_warning


class ClockFitForm(ClockFields):
    days_per_round = forms.IntegerField()


@require_safe
def clock_fit(request: HttpRequest) -> HttpResponse:
    """A half-typed clock gets no warning. Its own form names the fault when it is sent."""
    form = ClockFitForm(request.GET)
    warning = clock_warning(form.control, form.cleaned_data["days_per_round"]) if form.is_valid() else ""
    return render(request, "matches/parts/clock_warning.html", {"warning": warning})
