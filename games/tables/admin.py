"""A table in the Django admin. The admin only draws the form: checking and saving are `games.tables.editing`'s."""

from typing import Any, cast
from urllib.parse import urlencode

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.models import User
from core.refusals import Conflict
from games.rules.basics import Json
from games.tables.base import EditableTable, Edits
from games.tables.current import current_rows
from games.tables.editing import (
    LONGEST_REASON,
    RESTORED,
    apply_edits,
    lock_tables,
    printed_edits,
)
from games.tables.validation import BadEdits


class RowForm(forms.ModelForm):
    table: EditableTable
    game: str
    user: User

    reason = forms.CharField(label="Why", required=False, max_length=LONGEST_REASON, help_text="Kept in the history.")
    seen = forms.JSONField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial["seen"] = self.table.values_of(self.instance)

    @property
    def row(self) -> str:
        return self.table.key_of(self.instance) if self.instance.pk else self.cleaned_data["slug"]

    def as_edits(self, values: Json) -> Edits:
        return {self.table.key: {self.row: values}}

    @property
    def edits(self) -> Edits:
        apart = ("slug", "reason", "seen")
        # A cell that could not be read goes as None, so that the rest of the row is still checked.
        return self.as_edits({key: self.cleaned_data.get(key) for key in self.fields if key not in apart})

    @property
    def seen_values(self) -> Edits:
        if not self.instance.pk:
            return self.as_edits({})
        seen = self.cleaned_data.get("seen")
        return self.as_edits(seen) if seen and isinstance(seen, dict) else {}

    def clean(self) -> None:
        super().clean()
        if self.has_error("slug"):
            return
        unread = set(self.errors)
        # The admin's view is one transaction, so the lock lasts until `save_model`.
        self.tables = lock_tables(self.user, self.game)
        try:
            self.changes = self.tables.check(self.edits, self.seen_values)
        except Conflict:
            # For a new row it means that the slug is taken, which the form's own check goes on to say.
            if self.instance.pk:
                self.add_error(None, "Someone has changed this since you opened it. Open it again to see their edit.")
        except BadEdits as refusal:
            row = self.row
            for fault in refusal.faults:
                here = (fault.table, fault.row) == (self.table.key, row) and fault.column in self.fields
                if not (here and fault.column in unread):
                    self.add_error(fault.column if here else None, fault.message)


class TableAdmin(admin.ModelAdmin):
    """Every admin may edit the tables, here as in the API, and nobody may delete from them."""

    table: EditableTable
    game: str
    actions = ["restore_printed"]
    change_form_template = "admin/table_row.html"

    def game_of(self, row: Any) -> str:
        return self.game

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_active and request.user.is_staff

    has_change_permission = has_view_permission

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.table.retirement is not None and self.has_view_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_list_display(self, request: HttpRequest) -> Any:
        return self.list_display if len(self.list_display) > 1 else self.table.columns

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return [*([] if obj else ["slug"]), *self.table.columns, *self.questions(obj), "reason", "seen"]

    def questions(self, obj: Any) -> dict[str, forms.Field]:
        return {} if obj else self.table.questions(current_rows(self.game_of(obj)))

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.table.fixed if obj else ()

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> forms.Field:
        return self.table.form_field(db_field.name)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        kwargs["form"] = type(RowForm.__name__, (RowForm,), self.questions(obj))
        form = cast(type[RowForm], super().get_form(request, obj, change, **kwargs))
        form.table, form.game, form.user = self.table, self.game_of(obj), cast(User, request.user)
        return form

    def save_model(self, request: HttpRequest, obj: Any, form: RowForm, change: bool) -> None:
        form.tables.save(form.changes, form.cleaned_data["reason"])
        obj.pk = form.tables.instance(self.table.key, form.row).pk

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        row = self.get_object(request, object_id)
        if row is None:
            raise Http404
        query = urlencode({"table": self.table.key, "row": self.table.key_of(row)})
        return redirect(f"{reverse('workbench:history', args=[self.game_of(row)])}?{query}")

    @admin.action(description="Restore the printed values")
    def restore_printed(self, request: HttpRequest, chosen: QuerySet[Any]) -> None:
        restored = 0
        for game in {self.game_of(row) for row in chosen}:
            keys = {self.table.key_of(row) for row in chosen}
            edits = {key: edit for key, edit in printed_edits(game)[self.table.key].items() if key in keys}
            restored += len(apply_edits(cast(User, request.user), game, {self.table.key: edits}, reason=RESTORED))
        messages.success(request, f"Rows restored: {restored}. Any others were already as printed.")
