from typing import Any

from django import forms
from django.conf import settings

from accounts.models.notices import LONGEST_URL
from leagues.models import Webhook


class WebhookForm(forms.Form):
    url = forms.CharField(
        label="Webhook address",
        max_length=LONGEST_URL,
        help_text="Only the organisers can see it.",
        widget=forms.URLInput({"autocomplete": "off", "spellcheck": "false"}),
    )
    format = forms.ChoiceField(choices=[("", "Tell from the address"), *Webhook.Format.choices], required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Only a host that the site's owner has listed leaves anything to choose.
        if not settings.WEBHOOK_HOSTS:
            del self.fields["format"]
