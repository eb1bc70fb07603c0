"""What to put in a printable kit, and at what size."""

from django import forms

SQUARES_MM = (17, 22)
PARTS = {"board": "Board", "counters": "Counters", "tables": "Tables and dice", "sheets": "Blank team sheets"}


class PrintForm(forms.Form):
    square = forms.TypedChoiceField(
        label="Square size", choices=[(mm, f"{mm} mm") for mm in SQUARES_MM], coerce=int, required=False
    )
    parts = forms.MultipleChoiceField(choices=list(PARTS.items()), required=False)

    def chosen(self) -> tuple[int, list[str]]:
        """Whatever is missing or nonsense falls back to the whole kit at the smaller size."""
        self.is_valid()
        return self.cleaned_data.get("square") or SQUARES_MM[0], self.cleaned_data.get("parts") or list(PARTS)
