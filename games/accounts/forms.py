"""The forms for signing up and in, and for changing an account."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import password_validation
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.contrib.auth.hashers import check_password
from django.utils.translation import gettext_lazy as _

from games.players import names
from games.players.models import Player


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("That name and password do not match an account."),
    }

    def get_invalid_login_error(self) -> forms.ValidationError:
        """Only someone who knows the password is told of a suspension."""
        player = Player.objects.named(self.cleaned_data["username"])
        if player and not player.is_active and player.check_password(self.cleaned_data["password"]):
            return forms.ValidationError(_("This account is suspended. Ask an organiser."))
        return super().get_invalid_login_error()


class SignUpForm(forms.ModelForm[Player]):
    """Makes an account. Given a guest as its instance, it turns that guest into one."""

    password1 = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters."),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    password2 = forms.CharField(
        label=_("Password again"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    class Meta:
        model = Player
        fields = ["username", "email"]
        help_texts = {
            "username": _("Shown on the boards. Any alphabet."),
            "email": _("Used only to reset your password. It may be empty."),
        }
        widgets = {"username": forms.TextInput({"autocomplete": "username", "autofocus": True})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["username"] = ""
        if not settings.SENDS_MAIL:
            del self.fields["email"]

    def clean_username(self) -> str:
        """A guest cannot take its numbered name into an account."""
        name: str = self.cleaned_data["username"]
        names.check_not_reserved(names.tidy(name), for_guest=False)
        return name

    def clean_password1(self) -> str:
        password: str = self.cleaned_data["password1"]
        password_validation.validate_password(password)
        return password

    def clean_password2(self) -> str:
        again: str = self.cleaned_data["password2"]
        if again != self.data.get("password1"):
            raise forms.ValidationError(_("The two passwords differ."))
        return again

    def save(self, commit: bool = True) -> Player:
        self.instance.is_guest = False
        self.instance.set_password(self.cleaned_data["password1"])
        return super().save(commit)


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
        _confirm(self.instance, self.cleaned_data["current_password"])


class EmailForm(ConfirmingForm):
    class Meta:
        model = Player
        fields = ["email"]
        help_texts = SignUpForm.Meta.help_texts


class ChangePasswordForm(PasswordChangeForm):
    def clean_old_password(self) -> str:
        password: str = self.cleaned_data["old_password"]
        _confirm(self.user, password)
        return password


class ForgottenPasswordForm(forms.Form):
    who = forms.CharField(label=_("Name or email address"), max_length=254)


def _confirm(player: AbstractBaseUser, password: str) -> None:
    """The model's `check_password` would renew an older hash, and that ends all its sessions."""
    if not check_password(password, player.password):
        raise forms.ValidationError(_("That is not your password."))
