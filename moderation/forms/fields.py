from django import forms


class Prose(forms.CharField):
    def __init__(self, label: str, longest: int, rows: int, help_text: str = "") -> None:
        widget = forms.Textarea({"rows": rows, "maxlength": longest})
        super().__init__(label=label, required=False, widget=widget, help_text=help_text)
