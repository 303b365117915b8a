"""The `deal` command, which prints the board that a seed deals."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games import engine


class Command(BaseCommand):
    help = "Print the board that a seed deals, a row a line. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", choices=engine.GAMES)
        parser.add_argument("seed")

    def handle(self, *args: Any, game: str, seed: str, **options: Any) -> None:
        rules = engine.get_game(game)
        try:
            board = rules.deal(seed)
        except engine.NotationError as error:
            raise CommandError(error) from None
        for row in rules.split_rows(board):
            self.stdout.write(engine.format_board(row))
