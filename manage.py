#!/usr/bin/env python3
"""SameDeal's command line. Try `manage.py help`."""

import sys
from importlib.util import find_spec

if __name__ == "__main__":
    if not (find_spec("django") and find_spec("ninja")):
        sys.exit("The requirements are missing. Run scripts/setup, then .venv/bin/python manage.py")

    from config.cli import main

    main()
