from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.utils.decorators import method_decorator
from django.views.decorators.http import require_safe

from accounts.access import require_admin
from accounts.models import User
from core.spreadsheets.pages import ImportPage
from games.tables.validation import edits_of
from workbench.services.drafts import start_draft
from workbench.sheets import COLUMNS, REASON, WeaponImport, armed_book, import_weapons, preview_weapons, weapon_file


@require_safe
def export_weapons(request: HttpRequest, game: str, extension: str) -> HttpResponse:
    return weapon_file(request, game, extension)


@method_decorator(login_required, name="dispatch")
class WeaponFiles(ImportPage):
    template_name = "sheets/weapons.html"
    subject = "weapons"
    wanted = COLUMNS

    def dispatch(self, request: HttpRequest, *args: Any, **route: Any) -> Any:
        require_admin(request.user)
        self.book = armed_book(route["game"])
        return super().dispatch(request, *args, **route)

    def context(self) -> dict[str, Any]:
        return {"book": self.book}

    def preview(self, data: bytes, options: dict[str, Any]) -> dict[str, Any]:
        plan = preview_weapons(self.book.slug, data, **options)
        return {"plan": plan, "notes": plan.notes, "summary": _summary(plan), "layout": plan.layout}

    def save(self, data: bytes, options: dict[str, Any]) -> HttpResponse:
        user, game = cast(User, self.request.user), self.book.slug
        if self.request.POST["confirm"] == "draft":
            plan = preview_weapons(game, data, **options)
            return redirect(start_draft(user, game, REASON, edits_of(plan.changes)))
        plan = import_weapons(user, game, data, self.request.POST.get("digest", ""), **options)
        messages.success(self.request, f"{_summary(plan)}. Matches that are already running keep the old numbers.")
        return redirect("workbench:tables", game)


def _summary(plan: WeaponImport) -> str:
    added = sum(change.before is None for change in plan.changes)
    counts = {"changed": len(plan.changes) - added, "added": added}
    parts = [f"{count} weapon{pluralize(count)} {verb}" for verb, count in counts.items() if count]
    return ", ".join(parts) or "The sheet matches the table"
