from django import forms

from moderation.models.backups import MOST_KEPT, BackupPlan


class BackupPlanForm(forms.Form):
    every_hours = forms.TypedChoiceField(label="Back up by itself", choices=BackupPlan.Every.choices, coerce=int)
    keep = forms.IntegerField(
        label="Backups to keep",
        min_value=1,
        max_value=MOST_KEPT,
        help_text="The oldest is deleted once a new one is safely made.",
    )
