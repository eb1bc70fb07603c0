"""Exporting a game's pack, and importing one into a draft."""

from typing import cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.models import User
from core.forms import refusals_on
from core.rate_limits import limit
from games.queries.catalogue import book_or_404
from workbench.forms.files import PackForm
from workbench.services.packs import import_pack, pack_download


def show(request: HttpRequest, game: str) -> HttpResponse:
    book, user = book_or_404(game), cast(User, request.user)
    form = PackForm(request.POST, request.FILES) if request.method == "POST" else PackForm()
    if form.is_valid():
        with refusals_on(form, "file"):
            limit("upload", user.pk)
            return redirect(import_pack(user, game, form.cleaned_data["file"].read(), form.cleaned_data["keep_others"]))
    return render(request, "workbench/pack.html", {"book": book, "tab": "pack", "form": form})


@require_safe
def export(request: HttpRequest, game: str) -> HttpResponse:
    return pack_download(request, book_or_404(game).slug)
