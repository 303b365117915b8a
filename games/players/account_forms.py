"""The forms with which players look after their own account."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from .forms import SignUpForm
from .models import Player


class RenameForm(forms.ModelForm[Player]):
    class Meta:
        model = Player
        fields = ["username"]
        help_texts = SignUpForm.Meta.help_texts


class ConfirmingForm(forms.ModelForm[Player]):
    """Asks for the password, which a guest does not have."""

    current_password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    class Meta:
        model = Player
        fields: list[str] = []

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.is_guest:
            del self.fields["current_password"]

    def clean_current_password(self) -> None:
        if not self.instance.check_password(self.cleaned_data["current_password"]):
            raise forms.ValidationError(_("That is not your password."))


class EmailForm(ConfirmingForm):
    class Meta:
        model = Player
        fields = ["email"]
        help_texts = SignUpForm.Meta.help_texts


class ForgottenPasswordForm(forms.Form):
    who = forms.CharField(label=_("Name or email address"), max_length=254)
