"""The real settings, with a data folder of their own and quick password hashing."""

import atexit
import logging
import os
import shutil
import tempfile

from tests.support import services

for name in [*os.environ]:
    if name.startswith("SAMEDEAL_") or name in ("DATABASE_URL", "REDIS_URL"):
        del os.environ[name]
os.environ["SAMEDEAL_DATA_DIR"] = tempfile.mkdtemp(prefix="samedeal-tests-")
atexit.register(shutil.rmtree, os.environ["SAMEDEAL_DATA_DIR"], ignore_errors=True)
# Counts would carry over from test to test. Servers that tests start have the limits on.
os.environ.update(services.usual(), SAMEDEAL_RATE_LIMITS="off")
os.environ["SAMEDEAL_MIN_MS_PER_MOVE"] = "0"  # Tests play faster than any person.
os.environ["SAMEDEAL_DAILY_GAMES"] = "rush-hour,maze"  # Two cost less than the usual four.
atexit.register(logging.disable)  # Threads would otherwise report that Redis has been stopped.

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES  # noqa: E402

# On SQLite a file and not memory, so that the server's threads meet real locks and a real journal.
DATABASES["default"]["TEST"] = {"NAME": str(DATABASES["default"]["NAME"])}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
