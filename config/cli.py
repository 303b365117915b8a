"""The entry point behind `manage.py` and the `samedeal` command."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError

from games.lib import database

from . import data_dir, environment

_DATALESS_COMMANDS = {
    "check_challenge",
    "deal",
    "solve",
    "help",
    "--help",
    "-h",
    "version",
    "--version",
}
_UNIX_MODULES = {"fcntl", "resource", "uvloop"}


def main() -> None:
    # Starting up makes many objects and little garbage, so collecting it would only slow commands.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    module = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    # Escape the characters that the terminal cannot show, instead of failing.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        # Load the settings now. Django would report a bad one later, with a traceback.
        import_module(module)
        if command not in _DATALESS_COMMANDS:
            for warning in environment.unknown_settings():
                print(f"Warning: {warning}", file=sys.stderr)
            data_dir.prepare(settings.DATA_DIR)
    except ImproperlyConfigured as error:
        sys.exit(f"Error: {error}")
    try:
        execute_from_command_line(sys.argv)
    except ModuleNotFoundError as error:
        if error.name not in _UNIX_MODULES:
            raise
        sys.exit(
            "Error: This command needs Linux or macOS. On Windows, run it in WSL. "
            "The commands deal, solve and check_challenge work anywhere."
        )
    except (OperationalError, ProgrammingError) as error:
        if "no such" in str(error) or 'relation "' in str(error):
            sys.exit(f"Error: {database.out_of_date_message()}")
        if isinstance(error, ProgrammingError):
            raise
        sys.exit(f"Error: {database.unusable_message(error)}")
