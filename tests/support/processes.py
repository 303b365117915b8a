"""Running `manage.py` as an operator does."""

import atexit
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

import psycopg

from tests.support import services
from tests.support.services import TIMEOUT_SECONDS, wait_for

ROOT = Path(__file__).parents[2]
_NOT_INHERITED = (
    "DJANGO_SETTINGS_MODULE",
    "DATABASE_URL",
    "REDIS_URL",
    "SAMEDEAL_RATE_LIMITS",
    "PYTHONDONTWRITEBYTECODE",  # Without cached bytecode, every command would start more slowly.
)


@contextmanager
def write_lock(database):
    """Keep everyone from writing an attempt, in a SQLite file or at a PostgreSQL address."""
    with closing(_connect(database)) as connection:
        if isinstance(database, Path):
            connection.execute("BEGIN IMMEDIATE")
        else:
            connection.execute("LOCK games_attempt IN EXCLUSIVE MODE")
        yield


def _connect(database):
    if isinstance(database, Path):
        return sqlite3.connect(database, timeout=TIMEOUT_SECONDS)
    return psycopg.connect(database)


@cache
def _migrated_template(is_postgresql):
    """A database that is migrated once, for the tests of this process to copy."""
    folder = Path(tempfile.mkdtemp(prefix="samedeal-template-"))
    atexit.register(shutil.rmtree, folder)
    template = Installation(folder / "data", services.new_site() if is_postgresql else {})
    template.check("migrate")
    return template.database


class Installation:
    """A data folder and its settings. With `uses={}` it is on SQLite, however the suite is run."""

    command = (sys.executable, ROOT / "manage.py")
    timeout_seconds = TIMEOUT_SECONDS

    def __init__(self, data_dir, uses=None):
        self.data_dir = data_dir
        self.log = data_dir.parent / f"{data_dir.name}.log"
        self.uses = services.usual() if uses is None else uses
        self.environment = {
            **{name: value for name, value in os.environ.items() if name not in _NOT_INHERITED},
            "SAMEDEAL_DATA_DIR": str(data_dir),
            **self.uses,
        }
        self.database = self.uses.get("DATABASE_URL", data_dir / "samedeal.sqlite3")
        self.process = None
        self.port = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()

    def migrated(self):
        """Start from a copy of a migrated database, which is much quicker than migrating.

        A PostgreSQL database must be on the shared server, where the template is.
        """
        template = _migrated_template("DATABASE_URL" in self.uses)
        if "DATABASE_URL" in self.uses:
            services.shared(services.PostgreSQL).copy(template, self.database)
        else:
            self.data_dir.mkdir(mode=0o700)
            shutil.copy(template, self.database)
        return self

    def run(self, *arguments, stdin="", **environment):
        return subprocess.run(
            [*self.command, *arguments],
            env={**self.environment, **environment},
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=self.timeout_seconds,
        )

    def check(self, *arguments, **environment):
        """Run a command that is to succeed, and give its output."""
        result = self.run(*arguments, **environment)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def neighbour(self):
        """Another process of the same site, with a folder of its own as on another machine."""
        return Installation(self.data_dir.with_name(f"{self.data_dir.name}-next"), self.uses)

    def shell(self, code):
        return self.check("shell", "--no-imports", "-c", code).strip()

    def create_challenge(self, slug, game, seed):
        self.check("create_challenge", "--game", game, "--slug", slug, "--seed", seed)

    def stock_up(self, count=1):
        """Add deals for races to the stock. `WIN` wins each of them."""
        for _ in range(count):
            self.sql("INSERT INTO games_stockdeal (game, seed) VALUES ('maze', '1')")

    def make_final(self, slug):
        times = "opens_at = '2020-01-01 00:00:00', closes_at = '2020-01-02 00:00:00'"
        self.sql(f"UPDATE games_challenge SET {times} WHERE slug = ?", slug)

    def serve(self, worker=False, tuning=None, **environment):
        """Start the server, on the port that it had before if this is a restart.

        `tuning` names a function in tests/support/tuning.py.
        """
        if tuning:
            environment |= {"DJANGO_SETTINGS_MODULE": "tests.support.tuning", "TEST_TUNING": tuning}
        if self.port is None:
            self.port = services.free_port()
        command = [*self.command, "serve", "--port", str(self.port)]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command if worker else [*command, "--no-worker"],
                env={**self.environment, **environment},
                stdout=log,
                stderr=log,
            )
        wait_for(lambda: "Ctrl+C" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        self.port = int(re.search(r"serving at http://\S+:(\d+)/", self.output)[1])
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def sql(self, statement, *parameters):
        if "DATABASE_URL" in self.uses:
            statement = statement.replace("?", "%s")
        with closing(_connect(self.database)) as connection, connection:
            cursor = connection.execute(statement, parameters)
            return cursor.fetchall() if cursor.description else []

    def write_lock(self):
        return write_lock(self.database)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    @property
    def setup_link(self):
        found = re.search(r"http\S+/setup/\S+", self.output)
        return found and found[0]
