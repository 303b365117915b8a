"""The `create_challenge` command, which creates a custom challenge."""

from argparse import ArgumentParser, ArgumentTypeError
from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.core.management import BaseCommand, CommandError
from django.db import transaction
from django.forms.utils import from_current_timezone
from django.utils import timezone
from django.utils.translation import gettext_noop

from games import engine
from games.challenges import planning
from games.challenges.challenges import DEFAULT_LENGTH, save_challenge
from games.challenges.deals import deal_warnings, read_layout
from games.lib.errors import InvalidError
from games.management import data, files
from games.models import Challenge
from games.models.challenge import OPTIONS, check_year
from games.players import audit


def iso_datetime(text: str) -> datetime:
    try:
        value = datetime.fromisoformat(text.strip())
    except ValueError:
        raise ArgumentTypeError(
            f"{text!r} is not a time. Write 2027-03-01T18:00, or 2027-03-01T18:00+03:00."
        ) from None
    try:
        check_year(value)
        return from_current_timezone(value).astimezone(UTC)
    except ValidationError as error:
        raise ArgumentTypeError(" ".join(error.messages)) from None


def title(text: str) -> str:
    try:
        return text.encode().decode().strip()
    except UnicodeError:
        raise ArgumentTypeError("That is not UTF-8 text.") from None


class Command(BaseCommand):
    help = "Create a challenge: open now for 24 hours, with a random seed, unless told otherwise."

    def add_arguments(self, parser: ArgumentParser) -> None:
        time_help = "ISO 8601. Without an offset, it is in the server's time zone."
        parser.add_argument("--game", required=True, choices=engine.GAMES)
        parser.add_argument("--slug", required=True, help="The end of the challenge's link.")
        parser.add_argument("--seed")
        parser.add_argument(
            "--layout", metavar="FILE", help="The cards. The seed then fixes only the redeals."
        )
        parser.add_argument("--title", type=title, default="")
        parser.add_argument("--opens", type=iso_datetime, metavar="TIME", help=time_help)
        parser.add_argument("--closes", type=iso_datetime, metavar="TIME", help=time_help)
        for name, meaning in zip(
            OPTIONS, Challenge(**dict.fromkeys(OPTIONS, True)).options, strict=True
        ):
            parser.add_argument(f"--{name.replace('_', '-')}", action="store_true", help=meaning[1])

    def handle(self, *args: Any, **options: Any) -> None:
        opens_at = options["opens"] or timezone.now()
        challenge = Challenge(
            game=options["game"],
            slug=options["slug"],
            title=options["title"],
            opens_at=opens_at,
            closes_at=options["closes"] or opens_at + DEFAULT_LENGTH,
            **{name: options[name] for name in OPTIONS},
        )
        data.migrate()
        try:
            text = files.read_layout(options["layout"]) if options["layout"] is not None else None
            layout = None if text is None else read_layout(challenge.rules, text)
            with transaction.atomic():
                planning.deal_as_typed(challenge, options["seed"], layout)
                save_challenge(challenge)
                audit.record(None, challenge, gettext_noop("Created it."))
        except engine.NotationError as error:
            raise CommandError(f"--seed: {error}") from None
        except InvalidError as error:
            raise CommandError(f"--layout: {error.message}") from None
        except ValidationError as error:
            raise CommandError(_describe(error)) from None

        for warning in deal_warnings(challenge):
            self.stderr.write(f"Warning: {warning}", self.style.WARNING)
        opens, closes = (
            timezone.localtime(each).strftime("%Y-%m-%d %H:%M %Z")
            for each in (challenge.opens_at, challenge.closes_at)
        )
        self.stdout.write(f"Created {challenge}, open from {opens} to {closes}.")
        self.stdout.write(f"Link: {settings.PUBLIC_URL}{challenge.get_absolute_url()}")
        self.stdout.write(f"Commitment: {challenge.commitment}")


def _describe(error: ValidationError) -> str:
    return " ".join(
        message if field == NON_FIELD_ERRORS else f"--{field.removesuffix('_at')}: {message}"
        for field, messages in error.message_dict.items()
        for message in messages
    )
