from typing import Any

from django import forms

from core.refusals import Refusal
from uploads.services.encoding import CONTENT_TYPES, LIMITS, LONGEST_KEPT_SIDE, Encoded, check_bytes, encode_picture


class PictureField(forms.FileField):
    """Cleans to an `Encoded` picture for `save_picture`, or to None if no file was chosen."""

    def __init__(self, *, longest_side: int = LONGEST_KEPT_SIDE, **options: Any) -> None:
        options.setdefault("help_text", LIMITS)
        options.setdefault("widget", forms.FileInput({"accept": ",".join(CONTENT_TYPES)}))
        super().__init__(**options)
        self.longest_side = longest_side

    def clean(self, data: Any, initial: Any = None) -> Encoded | None:
        upload = super().clean(data)
        if not upload:
            return None
        try:
            check_bytes(upload.size)
            return encode_picture(upload.read(), self.longest_side)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.detail, code=refusal.code) from None
