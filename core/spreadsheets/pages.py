"""The steps that every import page shares: choose a file, answer any question, see the preview, confirm.

The file travels in the form from step to step, so nothing is stored until the import is confirmed.
"""

import base64
from abc import ABC, abstractmethod
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views import View

from core.rate_limits import limit
from core.refusals import Refusal
from core.spreadsheets.faults import BadRows, Question
from core.spreadsheets.limits import MEGABYTE, MOST_BYTES, MOST_ROWS, check_bytes
from core.spreadsheets.uploads import ImportOptions

LIMITS = f"xlsx or CSV, up to {MOST_BYTES // MEGABYTE} MB and {MOST_ROWS:,} rows."


class ImportPage(View, ABC):
    template_name: str
    serializer: type[ImportOptions] = ImportOptions

    @abstractmethod
    def context(self) -> dict[str, Any]:
        """What the template needs at every step."""

    @abstractmethod
    def preview(self, data: bytes, options: dict[str, Any]) -> dict[str, Any]:
        """What the template needs to show the import before it happens."""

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
            if "confirm" in request.POST:
                return self.save(data, options)
            state["carried"] = {name: value for name, value in options.items() if value} | {
                "file_name": state["file_name"],
                "carried_file": base64.b64encode(data).decode(),
            }
            return self._show(state | {"step": "preview"} | self.preview(data, options))
        except Refusal as refusal:
            if isinstance(refusal, Question) and "carried" in state:
                return self._show(state | {"step": "question", "question": refusal})
            return self._show(
                state | {"step": "choose", "bad_rows" if isinstance(refusal, BadRows) else "refusal": refusal}
            )

    def _file(self) -> bytes:
        if upload := self.request.FILES.get("file"):
            check_bytes(upload.size or 0)
            return upload.read()
        try:
            return base64.b64decode(self.request.POST["carried_file"])
        except (KeyError, ValueError):
            raise Refusal("no_file", "Choose a file first.") from None

    def _options(self) -> dict[str, Any]:
        given = self.serializer(data=self.request.POST.dict())
        if not given.is_valid():
            raise Refusal("invalid", "That answer was not one of the choices. Choose the file again.")
        return {name: value for name, value in given.validated_data.items() if name != "preview"}

    def _show(self, state: dict[str, Any]) -> HttpResponse:
        return render(self.request, self.template_name, self.context() | state | {"limits": LIMITS})
