"""The entry point behind `manage.py`."""

import os
import sys
from importlib import import_module

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError

from . import data_dir, environment

_NEED_NO_DATA = {"deal", "solve", "help", "--help", "-h", "version", "--version"}


def main() -> None:
    module = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    try:
        import_module(module)  # Django would report a bad setting late, and with a traceback.
        if command not in _NEED_NO_DATA:
            environment.refuse_external_services()
            data_dir.prepare(settings.DATA_DIR)
    except ImproperlyConfigured as error:
        sys.exit(f"Error: {error}")
    try:
        execute_from_command_line(sys.argv)
    except OperationalError as error:
        if "no such" not in str(error):
            raise
        sys.exit(
            f"Error: There is no up-to-date database in {settings.DATA_DIR}. "
            "Check SAMEDEAL_DATA_DIR, or run `manage.py migrate`."
        )
