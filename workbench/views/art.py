"""A game's art: uploading a picture for a row, and going back to the drawn one."""

from typing import cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from core.rate_limits import limit
from games.queries.catalogue import book_or_404
from games.tables.current import tables_of
from uploads.services.encoding import CONTENT_TYPES, LIMITS, MOST_BYTES, TOO_MANY_BYTES
from workbench.forms.files import ArtForm
from workbench.queries.art import gallery
from workbench.services.art import remove_art, row_with_art, upload_art


@require_safe
def show(request: HttpRequest, game: str) -> HttpResponse:
    book = book_or_404(game)
    context = {"book": book, "tab": "art", "gallery": gallery(game), "kinds": ",".join(CONTENT_TYPES)}
    context |= {"limits": LIMITS, "most_bytes": MOST_BYTES, "too_large": TOO_MANY_BYTES}
    return render(request, "workbench/art.html", context)


@require_POST
def change(request: HttpRequest, game: str, table: str, row: str) -> HttpResponse:
    user, values = cast(User, request.user), row_with_art(book_or_404(game).slug, table, row)
    name, page = tables_of(game)[table].name_of(row, values), reverse("workbench:art", args=[game])
    if "remove" in request.POST:
        remove_art(user, game, table, row)
        messages.success(request, f"{name} has its drawn art again.")
        return redirect(f"{page}#{table}-{row}")
    limit("upload", user.pk)
    form = ArtForm(request.POST, request.FILES)
    if not form.is_valid():
        why = form.errors["picture"][0] if request.FILES else "Choose a picture first."
        messages.error(request, f"{name} keeps its picture. {why}")
        return redirect(page)
    upload_art(user, game, table, row, form.cleaned_data["picture"])
    messages.success(request, f"{name} has its new picture.")
    return redirect(f"{page}#{table}-{row}")
