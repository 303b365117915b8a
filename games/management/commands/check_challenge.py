"""The `check_challenge` command, which verifies a final challenge's proof file."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engine.text import printable
from games.fair_play import proofs
from games.management import files

_MAX_ROWS_SHOWN = 10


class Command(BaseCommand):
    help = (
        "Check a final challenge's file: its commitment, every game, both boards and its "
        "signature. Needs no database or network."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="- is standard input.")
        parser.add_argument("--commitment", help="The one that was published beforehand.")
        parser.add_argument("--key", help="The site's key, as its pages show it.")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            proof, faults = proofs.check(files.read(file))
        except proofs.UnreadableError as error:
            raise CommandError(error) from None
        found = {"commitment": proof.challenge.commitment, "key": proof.key}
        for name, value in found.items():
            if options[name] is not None and options[name].strip().lower() != value:
                faults.append(f"Its {name} is not the one that you gave.")
        if faults:
            raise CommandError("\n".join(["The check has failed.", *map(printable, faults)]))

        games = {game.id: game for game in proof.games}
        for board in proof.boards:
            if board.rows:
                self.stdout.write(f"{'Bots' if board.bots else 'People'} by {board.by}:")
            for rank, key in sorted(board.rows)[:_MAX_ROWS_SHOWN]:
                game = games[key]
                result = f"{game.status}, {game.moves} moves, {game.time_ms / 1000:.3f} s"
                self.stdout.write(f"{rank:4}  {printable(game.name)}: {result}")
        excluded = sum(game.ruling is not None for game in proof.games)
        self.stdout.write(f"Games replayed: {len(games)}. Held or void: {excluded}.")
        if proof.challenge.annulled:
            self.stdout.write("The challenge was annulled, so its boards are empty.")
        self.stdout.write("The commitment, the boards and the signature are sound.")
        for name, value in found.items():
            if options[name] is None:
                self.stdout.write(f"Compare its {name} with the site's: {value}")
