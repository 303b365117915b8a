"""Running `manage.py` as an operator does."""

import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg

from tests.support import services
from tests.support.services import wait_for

ROOT = Path(__file__).parents[2]


@contextmanager
def write_lock(database):
    """Keep everyone from writing an attempt, in a SQLite file or at a PostgreSQL address."""
    with closing(_connect(database)) as line:
        is_sqlite = isinstance(line, sqlite3.Connection)
        line.execute("BEGIN IMMEDIATE" if is_sqlite else "LOCK games_attempt IN EXCLUSIVE MODE")
        yield


def _connect(database):
    return sqlite3.connect(database) if isinstance(database, Path) else psycopg.connect(database)


class Installation:
    """A data folder and its settings. With `uses={}` it is on SQLite, however the suite is run."""

    command = (sys.executable, ROOT / "manage.py")

    def __init__(self, data_dir, uses=None):
        self.data_dir = data_dir
        self.log = data_dir.parent / f"{data_dir.name}.log"
        self.uses = services.usual() if uses is None else uses
        unwanted = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL", "REDIS_URL", "SAMEDEAL_RATE_LIMITS")
        self.environment = {
            **{name: value for name, value in os.environ.items() if name not in unwanted},
            "SAMEDEAL_DATA_DIR": str(data_dir),
            **self.uses,
        }
        self.database = self.uses.get("DATABASE_URL", data_dir / "samedeal.sqlite3")
        self.process = None
        self.port = 0

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()

    def run(self, *arguments, stdin="", **environment):
        return subprocess.run(
            [*self.command, *arguments],
            env={**self.environment, **environment},
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    def check(self, *arguments, **environment):
        """Run a command that is to succeed, and give its output."""
        result = self.run(*arguments, **environment)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def neighbour(self):
        """Another process of the same site, as on another machine: with a folder of its own."""
        return Installation(self.data_dir.with_name(f"{self.data_dir.name}-next"), self.uses)

    def shell(self, code):
        return self.check("shell", "--no-imports", "-c", code).strip()

    def create_challenge(self, slug, game, seed):
        self.check("create_challenge", "--game", game, "--slug", slug, "--seed", seed)

    def stock_up(self, count=1):
        """Deals for races, each of which `WIN` wins."""
        for _ in range(count):
            self.sql("INSERT INTO games_stockdeal (game, seed) VALUES ('maze', '1')")

    def make_final(self, slug):
        times = "opens_at = '2020-01-01 00:00:00', closes_at = '2020-01-02 00:00:00'"
        self.sql(f"UPDATE games_challenge SET {times} WHERE slug = ?", slug)

    def serve(self, worker=False, **environment):
        """Start the server, on the port that it had before if this is a restart."""
        command = [*self.command, "serve", "--port", str(self.port)]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command if worker else [*command, "--no-worker"],
                env={**self.environment, **environment},
                stdout=log,
                stderr=log,
            )
        wait_for(lambda: "Ctrl+C" in self.output or self.process.poll() is not None, 60)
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
        with closing(_connect(self.database)) as line, line:
            cursor = line.execute(statement, parameters)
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
