import secrets
from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from games import engine
from games.models import Challenge
from games.models.challenge import DEAL_IS_FIXED, is_daily_slug
from games.operations.challenges import seed_warnings
from games.titles import bad_seed


class ChallengeForm(forms.ModelForm[Challenge]):
    # Not the model's field: a stored seed is never sent back to the browser before it is final.
    new_seed = forms.CharField(
        label=_("Seed"),
        required=False,
        help_text=_(
            "Leave it empty for a random seed that nobody can guess, or to keep the present deal. "
            "If you type one, you know the deal, so your own attempts are unranked."
        ),
        widget=forms.TextInput({"autocomplete": "off", "class": "vTextField"}),
    )
    # The seed that has been warned about, so that saving again accepts it.
    warned_seed = forms.CharField(required=False, widget=forms.HiddenInput)
    show_cards = forms.BooleanField(
        label=_("Preview the cards after saving"),
        required=False,
        initial=True,
        help_text=_("Untick this to play the challenge ranked yourself."),
    )

    class Meta:
        model = Challenge
        fields = ["game", "title", "slug", "opens_at", "closes_at"]
        help_texts = {
            "title": _("If empty, the game and the date."),
            "slug": _("The end of the link to share. If empty, it is made from the title."),
            "closes_at": _("Games under way may go on for 30 minutes more."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "slug" in self.fields and self.instance.pk is None:
            self.fields["slug"].required = False
        if "opens_at" in self.fields:
            zone = timezone.get_current_timezone_name()
            self.fields["opens_at"].help_text = _("Times are in the server's zone, %s.") % zone

    def clean_new_seed(self) -> str | None:
        typed = self.cleaned_data["new_seed"]
        try:
            return engine.clean_seed(typed) if typed else None
        except engine.NotationError:
            raise forms.ValidationError(bad_seed()) from None

    def clean_closes_at(self) -> datetime:
        closes_at: datetime = self.cleaned_data["closes_at"]
        if "closes_at" not in self.changed_data:
            return self.instance.closes_at or closes_at  # The widget drops fractions of a second.
        if closes_at <= timezone.now():
            raise forms.ValidationError(_("That time has passed. Choose one that is to come."))
        return closes_at

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        super().clean()
        if self.instance.pk and data.get("new_seed") and self.instance.deal_is_fixed:
            self.add_error(None, DEAL_IS_FIXED)  # Not the field's error: it is no longer shown.
        elif data.get("new_seed") and data["new_seed"] != data.get("warned_seed"):
            self._warn_about(data["new_seed"])
        if self.instance.pk is None and data.get("slug") == "":
            data["slug"] = _free_slug(data.get("title", ""))
        opens_at = data.get("opens_at", self.instance.opens_at)
        if opens_at and data.get("closes_at") and data["closes_at"] <= opens_at:
            self.add_error("closes_at", _("A challenge must close after it opens."))
        return data

    def _warn_about(self, seed: str) -> None:
        """Hold the save back once, while nobody can have started on the seed."""
        if warnings := seed_warnings(Challenge(pk=self.instance.pk, seed=seed)):
            advice = _("Clear the seed for a random one, or save again to use it all the same.")
            self.add_error("new_seed", forms.ValidationError([*warnings, advice]))
            self.data = {**dict(self.data.items()), "warned_seed": seed}

    @property
    def changes_deal(self) -> bool:
        is_new = not self.instance.deal
        return is_new or "game" in self.changed_data or bool(self.cleaned_data.get("new_seed"))


def _free_slug(title: str) -> str:
    slug = slugify(title)[:50].strip("-_")
    is_taken = is_daily_slug(slug) or Challenge.objects.filter(slug=slug).exists()
    if any(char.isalpha() for char in slug) and not is_taken:
        return slug
    return f"{slug or 'deal'}-{secrets.token_hex(3)}"
