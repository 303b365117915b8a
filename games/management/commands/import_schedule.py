"""The `import_schedule` command, which creates challenges from a spreadsheet."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from games.challenges.schedules import importing, sheets
from games.challenges.schedules.dates import Order
from games.engine.text import printable
from games.lib.errors import RefusalError
from games.management import data, files
from games.models.challenge import OPTIONS


class Command(BaseCommand):
    help = "Import challenges from a CSV or xlsx file: all of them, or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="- is standard input.")
        parser.add_argument("--dry-run", action="store_true", help="Only show what it would do.")
        parser.add_argument(
            "--dates",
            choices=[Order.DAY_FIRST.value, Order.MONTH_FIRST.value],
            help="How to take a date such as 03/04/2027.",
        )

    def handle(self, *args: Any, file: str, dry_run: bool, dates: str, **options: Any) -> None:
        content = files.read(file, sheets.MAX_BYTES)
        data.migrate()
        try:
            plan = importing.preview(content, Order(dates or ""))
            if plan.faults:
                raise CommandError(
                    "\n".join(map(printable, ["Nothing was imported.", *plan.faults, *plan.notes]))
                )
            self._show(plan)
            if not dry_run:
                importing.apply(plan, None)
        except RefusalError as refusal:
            raise CommandError(printable(refusal.message)) from None
        verb, same = "To import" if dry_run else "Imported", len(plan.steps) - len(plan.needed)
        self.stdout.write(f"{verb}: {len(plan.needed)}. Already there: {same}.")

    def _show(self, plan: importing.Plan) -> None:
        for step in plan.needed:
            challenge, entry = step.challenge, step.entry
            assert challenge
            moments = map(timezone.localtime, (challenge.opens_at, challenge.closes_at))
            facts = [
                "New" if step.is_new else f"Changed ({', '.join(step.changes)})",
                f"{challenge.kind} {challenge.game}",
                " to ".join(f"{each:%Y-%m-%d %H:%M}" for each in moments),
                challenge.title,
                entry.seed and f"seed {entry.seed}",
                entry.layout and "a layout",
                *(name for name in OPTIONS if getattr(challenge, name)),
            ]
            self.stdout.write(" | ".join(str(fact) for fact in facts if fact))
        for warning in plan.warnings:
            self.stderr.write(f"Warning: {printable(warning)}", self.style.WARNING)
