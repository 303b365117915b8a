"""Real PostgreSQL, PgBouncer and Redis servers, each in a temporary folder and on loopback."""

import atexit
import itertools
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import psycopg
import pytest
import redis

IS_ON_POSTGRESQL = os.environ.get("TEST_ON") == "postgresql"
"""Whether this is the run that `scripts/test --postgresql` starts."""
TIMEOUT_SECONDS = 120
"""How long a test waits for something that should happen. Only a failing test waits this long."""

_reserved_ports = []


def wait_for(condition, seconds=TIMEOUT_SECONDS):
    """Call `condition` until it gives a true value, and return that value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "The condition never held."
        time.sleep(0.05)
    return value


def free_port():
    """A port for a server that may be stopped and started again.

    On Linux, a socket that is bound but not listening keeps the system from giving its port to any
    other test, and still lets a server listen there.
    """
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    if sys.platform == "linux":
        _reserved_ports.append(holder)
    else:
        holder.close()
    return port


def is_listening(port):
    with socket.socket() as caller:
        return caller.connect_ex(("127.0.0.1", port)) == 0


def program(name):
    """The path of a program. The test is skipped if the program is not installed."""
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    places = os.pathsep.join([os.environ["PATH"], "/usr/sbin", *map(str, debians)])
    return shutil.which(name, path=places) or pytest.skip(f"This needs the program {name}.")


def make_certificate(folder):
    """Write fullchain.pem and privkey.pem, self-signed for localhost."""
    request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    command = [program("openssl"), *request.split(), *names]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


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
        """Stop the server without warning, as a crash would."""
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
        # PostgreSQL refuses to run as root.
        who = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}
        who |= {"cwd": self.folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        is_new = self.process is None
        if is_new:
            if "user" in who:
                shutil.chown(self.folder, "nobody")
            options = ["-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
            subprocess.run([program("initdb"), "-D", "data", *options], check=True, **who)
        options = ["-p", str(self.port), "-h", "127.0.0.1", "-k", "", "-N", "200"]
        self.process = subprocess.Popen([program("postgres"), "-D", "data", *options], **who)
        wait_for(self._answers)
        if is_new:
            self._administer("CREATE USER samedeal CREATEDB")

    def new_url(self):
        """Make an empty database, which belongs to a user who is not a superuser."""
        name = f"site{next(self._numbers)}"
        self._administer(f"CREATE DATABASE {name} OWNER samedeal")
        return self._url("samedeal", name)

    def copy(self, source_url, target_url):
        """Replace one database with a copy of another."""
        source, target = (url.rpartition("/")[2] for url in (source_url, target_url))
        self._administer(f"DROP DATABASE {target}")
        self._administer(f"CREATE DATABASE {target} OWNER samedeal TEMPLATE {source}")

    def _administer(self, statement):
        with psycopg.connect(self._url("postgres", "postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _url(self, user, database):
        return f"postgresql://{user}@127.0.0.1:{self.port}/{database}"

    def _answers(self):
        try:
            psycopg.connect(self._url("postgres", "postgres")).close()
        except psycopg.OperationalError:
            return False
        return True


class PgBouncer(Service):
    """A pooler in front of the shared PostgreSQL server, with its default settings."""

    def start(self):
        (self.folder / "users").write_text('"samedeal" ""\n')
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={shared(PostgreSQL).port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            "unix_socket_dir =\nauth_type = trust\nauth_file = users\n"
        )
        self.folder.chmod(0o755)
        who = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}
        command = [program("pgbouncer"), "--quiet", "pgbouncer.ini"]
        self.process = subprocess.Popen(command, cwd=self.folder, **who)
        wait_for(lambda: is_listening(self.port))

    def url_for(self, direct_url):
        return direct_url.replace(f":{shared(PostgreSQL).port}/", f":{self.port}/")


@cache
def shared(kind):
    """One server for all of this process's tests that do not stop or freeze it."""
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
    """The settings of a new site on whichever database this run of the tests is for."""
    return new_site() if IS_ON_POSTGRESQL else {}
