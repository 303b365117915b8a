"""The `solve` command, which runs the solver on one deal."""

import json
import math
import signal
import time
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from threading import Event
from typing import Any

from django.core.management import BaseCommand, CommandError

from games import engine, solver
from games.engine import Outcome
from games.management import files


def number_between(
    minimum: float, maximum: float, kind: type[float] = float
) -> Callable[[str], float]:
    def read(text: str) -> float:
        try:
            number = kind(text)
        except ValueError:
            number = math.nan
        if not minimum <= number <= maximum:
            noun = "whole number" if kind is int else "number"
            raise ArgumentTypeError(f"Give a {noun} from {minimum} to {maximum}, not {text!r}.")
        return number

    return read


class Command(BaseCommand):
    help = "Find the shortest solution without a redeal, or as short a one as time allows."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", choices=engine.GAMES)
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("--seed")
        source.add_argument(
            "--layout", metavar="FILE", help="A board: see docs/layouts.md. - is standard input."
        )
        parser.add_argument(
            "--seconds", type=number_between(0, 10**6), default=10, metavar="N", help="Default: 10."
        )
        parser.add_argument(
            "--memory",
            type=number_between(256, 2**20, int),
            default=1024,
            metavar="MIB",
            help="The limit for the whole process. Default: 1024.",
        )
        parser.add_argument(
            "--threads", type=number_between(1, 256, int), metavar="N", help="Default: one a core."
        )
        parser.add_argument("--json", action="store_true", help="Print the result as JSON.")

    def handle(self, *args: Any, **options: Any) -> None:
        rules = engine.get_game(options["game"])
        board = _board(rules, options["seed"], options["layout"])
        solver.warm_up(rules)
        started, stop = time.monotonic(), Event()

        def show(found: solver.Solution) -> None:
            line = f"{time.monotonic() - started:6.1f} s  {_summary(rules, found)}"
            self.stderr.write(f"\r{line}\x1b[K", str, ending="")
            self.stderr.flush()

        is_terminal = self.stderr.isatty()
        # Ctrl+C stops the search, and the best result so far is printed.
        previous_handler = signal.signal(signal.SIGINT, lambda *_: stop.set())
        try:
            found = solver.solve(
                rules,
                board,
                seconds=options["seconds"],
                memory=(options["memory"] << 20) - solver.OVERHEAD,
                threads=options["threads"],
                on_progress=show if is_terminal else None,
                stop=stop,
            )
        except MemoryError:
            raise CommandError("There is not that much memory. Lower --memory.") from None
        finally:
            signal.signal(signal.SIGINT, previous_handler)
            if is_terminal:
                self.stderr.write("\r\x1b[K", str, ending="")

        moves = [str(move) for move in found.moves]
        if options["json"]:
            result = {"outcome": found.outcome, "moves": moves, "lower_bound": found.lower_bound}
            self.stdout.write(json.dumps({**result, "proven": found.proven}))
        else:
            self.stdout.write("\n".join([_summary(rules, found), " ".join(moves)]).strip())


def _board(rules: engine.Game, seed: str | None, layout: str) -> engine.Board:
    try:
        if seed is not None:
            return rules.deal(seed)
        return engine.read_layout(rules, files.read_layout(layout))
    except engine.NotationError as error:
        raise CommandError(error) from None


def _summary(rules: engine.Game, found: solver.Solution) -> str:
    proviso = " without a redeal" if rules.max_redeals else ""
    length = f"{len(found.moves)} move{'' if len(found.moves) == 1 else 's'}"
    if found.proven:
        return f"Solved in {length}, proven shortest{proviso}."
    if found.outcome is Outcome.SOLVED:
        return f"Solved in {length}, best known. At least {found.lower_bound} are needed."
    if found.outcome is Outcome.UNWINNABLE:
        return f"This cannot be won{proviso}."
    return f"No solution found. At least {found.lower_bound} moves are needed."
