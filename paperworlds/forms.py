from django import forms


class DeletionForm(forms.Form):
    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )
    allow_no_admin = forms.BooleanField(label="Leave this site with no admin", label_suffix="", required=False)
