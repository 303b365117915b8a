"""Real PostgreSQL and Redis servers, each in a temporary folder and on a free port of loopback."""

import atexit
import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from functools import cache
from pathlib import Path

import psycopg
import pytest
import redis


def wait_for(condition, seconds=20):
    """The first true value that `condition` gives."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "The condition never held."
        time.sleep(0.02)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as caller:
        return caller.connect_ex(("127.0.0.1", port)) == 0


def program(name):
    """Its path, or else the test is skipped."""
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    places = os.pathsep.join([os.environ["PATH"], "/usr/sbin", *map(str, debians)])
    return shutil.which(name, path=places) or pytest.skip(f"This needs the program {name}.")


class Service:
    process = None
    stop_signal = signal.SIGKILL

    def __init__(self, parent=None):
        self.folder = Path(tempfile.mkdtemp(prefix="samedeal-service-", dir=parent))
        self.port = free_port()
        self._numbers = itertools.count(1)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def stop(self):
        """Without warning, as in a crash."""
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait()


class Redis(Service):
    def start(self):
        options = ["--port", str(self.port), "--bind", "127.0.0.1", "--databases", "2000"]
        command = [program("redis-server"), *options, "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_for(lambda: is_listening(self.port))
        redis.Redis(port=self.port).ping()

    def new_url(self):
        return f"redis://127.0.0.1:{self.port}/{next(self._numbers)}"


class PostgreSQL(Service):
    stop_signal = signal.SIGQUIT  # No checkpoint, so the next start has to recover.

    def start(self):
        # It refuses to run as root.
        who = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}
        who |= {"cwd": self.folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if self.process is None:
            if "user" in who:
                shutil.chown(self.folder, "nobody")
            options = ["-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
            subprocess.run([program("initdb"), "-D", "data", *options], check=True, **who)
        options = ["-p", str(self.port), "-h", "127.0.0.1", "-k", "", "-N", "200"]
        self.process = subprocess.Popen([program("postgres"), "-D", "data", *options], **who)
        wait_for(self._answers, 60)

    def new_url(self):
        """An empty database, of a user who is no superuser."""
        name = f"site{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as line:
            line.execute(f"CREATE USER {name} CREATEDB")
            line.execute(f"CREATE DATABASE {name} OWNER {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://{name}@127.0.0.1:{self.port}/{name}"

    def _answers(self):
        try:
            psycopg.connect(self._url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True


@cache
def shared(kind):
    """One server for all the tests that do it no harm."""
    service = kind()
    atexit.register(service.__exit__)
    return service.__enter__()


def new_site(postgresql=None, news=None):
    """The settings of a new site on PostgreSQL and Redis."""
    return {
        "DATABASE_URL": (postgresql or shared(PostgreSQL)).new_url(),
        "REDIS_URL": (news or shared(Redis)).new_url(),
    }


def usual():
    """The settings for a test that has no wish of its own: see `scripts/test --postgresql`."""
    return new_site() if os.environ.get("TEST_ON") == "postgresql" else {}
