"""The `verify_results` command, which checks every stored result against its action log."""

from contextlib import suppress
from typing import Any

from django.core.management import CommandError

from games.analysis.pars import par_of
from games.fair_play.verification import attempt_faults, challenge_faults, par_faults
from games.lib.errors import NotFoundError
from games.management import data
from games.models import Attempt, Challenge, Tournament
from games.tournaments import scoring


class Command(data.DataCommand):
    help = "Replay every stored attempt, and fail if a stored result differs. Changes nothing."

    def handle(self, *args: Any, **options: Any) -> None:
        data.require_current()
        faults = [
            f"Challenge {challenge.slug}: {fault}"
            for challenge in Challenge.objects.all()
            for fault in (*challenge_faults(challenge), *par_faults(par_of(challenge)))
        ]
        for tournament in list(Tournament.objects.all()):
            with suppress(NotFoundError):  # It may have been deleted meanwhile.
                faults += [
                    f"Tournament {tournament.pk}: {each}" for each in scoring.faults(tournament)
                ]
        count = 0
        # Load the ids first, since an open cursor would keep this process on one old snapshot.
        for key in list(Attempt.objects.values_list("pk", flat=True)):
            with suppress(Attempt.DoesNotExist):  # It may have been deleted or purged meanwhile.
                attempt = Attempt.objects.select_related("challenge").get(pk=key)
                faults += [f"Attempt {key}: {fault}" for fault in attempt_faults(attempt)]
                count += 1
        if faults:
            self.stdout.write("\n".join(faults))
            raise CommandError(f"Attempts replayed: {count}. Differences: {len(faults)}.")
        self.stdout.write(f"Attempts replayed: {count}. Every result agrees with its log.")
