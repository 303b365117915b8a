"""The `purge` command, which deletes idle guests and abandoned practice games."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from games.accounts.purging import purge
from games.management import data
from games.players import audit


class Command(data.DataCommand):
    help = "Delete idle guests and abandoned practice games, as `serve` does every hour."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="Only count them.")

    def handle(self, *args: Any, dry_run: bool, **options: Any) -> None:
        guests, games = purge(dry_run=dry_run)
        if not settings.PURGE_DAYS:
            self.stdout.write("SAMEDEAL_PURGE_DAYS is 0, so everything is kept.")
            return
        if not dry_run:
            audit.record_command(
                "purge",
                audit.labelled(_("guests"), str(guests)),
                audit.labelled(_("games"), str(games)),
            )
        self.stdout.write(
            f"{'To delete' if dry_run else 'Deleted'}, after {settings.PURGE_DAYS} idle days. "
            f"Guests: {guests}. Other players' practice games: {games}."
        )
