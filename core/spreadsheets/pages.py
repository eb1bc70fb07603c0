"""The steps that every import page shares: choose a file, answer any question, see the preview, confirm.

The file travels in the form from step to step, so nothing is stored until the import is confirmed.
"""

import base64
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views import View

from core.rate_limits import limit
from core.refusals import Refusal
from core.spreadsheets.columns import Column, Layout, UnknownColumns
from core.spreadsheets.faults import BadRows, Question
from core.spreadsheets.limits import MEGABYTE, MOST_BYTES, MOST_ROWS, check_bytes
from core.spreadsheets.pointing import pointed_options, pointers
from core.spreadsheets.reader import Reading, read_sheet
from core.spreadsheets.uploads import ImportOptions, PreviewOption

LIMITS = f"xlsx, xls, ods or CSV, up to {MOST_BYTES // MEGABYTE} MB and {MOST_ROWS:,} rows."


class ImportPage(View, ABC):
    template_name: str
    subject: str
    wanted: Sequence[Column]
    serializer: type[PreviewOption] = ImportOptions
    limits = LIMITS

    @abstractmethod
    def context(self) -> dict[str, Any]:
        """What the template needs at every step."""

    @abstractmethod
    def preview(self, data: bytes, options: dict[str, Any]) -> dict[str, Any]:
        """What the template needs to show the import before it happens, with any sheet's `layout`."""

    @abstractmethod
    def save(self, data: bytes, options: dict[str, Any]) -> HttpResponse:
        """Import, and redirect."""

    def get(self, request: HttpRequest, **route: Any) -> HttpResponse:
        return self._show({"step": "choose"})

    def post(self, request: HttpRequest, **route: Any) -> HttpResponse:
        limit("upload", request.user.pk)
        upload = request.FILES.get("file")
        state: dict[str, Any] = {"file_name": upload.name if upload else request.POST.get("file_name", "")}
        try:
            data, options = self._file(), self._options()
        except Refusal as refusal:
            return self._show(state | {"step": "choose", "refusal": refusal})
        state["carried"] = {name: value for name, value in options.items() if value} | {
            "file_name": state["file_name"],
            "carried_file": base64.b64encode(data).decode(),
        }
        try:
            if "confirm" in request.POST:
                return self.save(data, options)
            state |= {"step": "preview"} | self.preview(data, options)
        except Question as question:
            state |= {"step": "question", "question": question}
        except UnknownColumns as unknown:
            state |= {"step": "columns", "layout": unknown.layout}
        except BadRows as bad_rows:
            # The rows may be sound, and only read from the wrong columns.
            state |= {"step": "choose", "bad_rows": bad_rows, "layout": self._layout(data, options)}
        except Refusal as refusal:
            state |= {"step": "choose", "refusal": refusal}
        if layout := state.get("layout"):
            state["pointers"] = pointers(self.wanted, layout)
        return self._show(state)

    def _layout(self, data: bytes, options: dict[str, Any]) -> Layout | None:
        reading = {name: options[name] for name in Reading.__annotations__}
        with suppress(Refusal):
            return read_sheet(data, self.wanted, self.subject, **reading).layout
        return None

    def _file(self) -> bytes:
        if upload := self.request.FILES.get("file"):
            check_bytes(upload.size or 0)
            return upload.read()
        try:
            return base64.b64decode(self.request.POST["carried_file"])
        except (KeyError, ValueError):
            raise Refusal("no_file", "Choose a file first.") from None

    def _options(self) -> dict[str, Any]:
        fields: dict[str, Any] = self.request.POST.dict()
        if "point" in fields:
            fields |= pointed_options(self.wanted, fields)
        given = self.serializer(data=fields)
        if not given.is_valid():
            raise Refusal("invalid", "That answer was not one of the choices. Choose the file again.")
        return {name: value for name, value in given.validated_data.items() if name != "preview"}

    def _show(self, state: dict[str, Any]) -> HttpResponse:
        return render(self.request, self.template_name, self.context() | state | {"limits": self.limits})
