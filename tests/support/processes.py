"""Running `manage.py` as an operator does."""

import os
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]


def wait_for(condition, seconds=20):
    """The first true value that `condition` gives."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "The condition never held."
        time.sleep(0.02)
    return value


class Installation:
    def __init__(self, data_dir):
        self.data_dir = data_dir
        self.log = data_dir.parent / f"{data_dir.name}.log"
        self.environment = {**os.environ, "SAMEDEAL_DATA_DIR": str(data_dir)}
        self.environment.pop("DJANGO_SETTINGS_MODULE", None)
        self.process = None
        self.port = 0

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()

    def run(self, *arguments, stdin="", **environment):
        return subprocess.run(
            [sys.executable, ROOT / "manage.py", *arguments],
            env={**self.environment, **environment},
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    def create_challenge(self, slug, game, seed):
        result = self.run("create_challenge", "--game", game, "--slug", slug, "--seed", seed)
        assert result.returncode == 0, result.stderr

    def make_final(self, slug):
        times = "opens_at = '2020-01-01 00:00:00', closes_at = '2020-01-02 00:00:00'"
        self.sql(f"UPDATE games_challenge SET {times} WHERE slug = ?", slug)

    def serve(self, worker=False, **environment):
        """Start the server, on the port that it had before if this is a restart."""
        command = [sys.executable, ROOT / "manage.py", "serve", "--port", str(self.port)]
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
        with closing(sqlite3.connect(self.data_dir / "samedeal.sqlite3")) as database, database:
            return database.execute(statement, parameters).fetchall()

    @contextmanager
    def write_lock(self):
        with closing(sqlite3.connect(self.data_dir / "samedeal.sqlite3")) as database:
            database.execute("BEGIN IMMEDIATE")
            yield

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
