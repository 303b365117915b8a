"""Starting the servers to be measured, and reading their use of CPU and memory."""

import json
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.support import services
from tests.support.clients import message_for
from tests.support.processes import ROOT, Installation


class Site(Installation):
    def seed(self, call):
        code = f"from tests.benchmarks import seeding; seeding.{call}"
        return json.loads(self.shell(code))

    def stored_bytes(self):
        if self.uses:
            return self.sql("SELECT pg_database_size(current_database())")[0][0]
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return self.sql(query)[0][0]

    def start_games(self, count, game="maze"):
        """Start a game for `count` new players, and return each socket's path and headers."""
        found = self.seed(f"players({count}, {game!r})")
        return [(f"/ws/play/{attempt}", headers) for attempt, headers in found]


@contextmanager
def new_site(tuning=None):
    # The system's temporary folder may be in memory, where syncing a commit would cost nothing.
    with (
        tempfile.TemporaryDirectory(dir=ROOT, prefix=".bench-") as folder,
        Site(Path(folder) / "data") as site,
    ):
        try:
            yield site.serve(tuning=tuning, SAMEDEAL_MIN_MS_PER_MOVE="0")
        except Exception as error:
            error.add_note(f"The server's log ends:\n{site.output[-2000:]}")
            raise
        assert "Traceback" not in site.output, site.output


class _StockDaphne:
    def __init__(self, application, site):
        self.port = services.free_port()
        command = ["-m", "daphne", "-v0", "-p", str(self.port), f"tests.benchmarks.{application}"]
        self.process = subprocess.Popen([sys.executable, *command], cwd=ROOT, env=site.environment)

    def __enter__(self):
        services.wait_for(lambda: services.is_listening(self.port))
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()


class Echo(_StockDaphne):
    """One of the baselines in echo.py."""

    def __init__(self, name, site):
        super().__init__(f"echo:{name}", site)


class BareView(_StockDaphne):
    """The baseline for pages. It answers at `/`."""

    def __init__(self, site):
        super().__init__("bare_view:application", site)


def cpu_seconds(server):
    """The user and system time of all of a server's threads."""
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


def service_cpu_seconds(kind):
    """The CPU time of PostgreSQL or Redis, including every process that it has started."""
    parent = psutil.Process(services.shared(kind).process.pid)
    return sum(parent.cpu_times()[:4]) + sum(
        sum(each.cpu_times()[:2]) for each in parent.children()
    )


def resident_bytes(server):
    return psutil.Process(server.process.pid).memory_info().rss


def frames_for(actions):
    numbered = enumerate(actions, start=1)
    return [json.dumps(message_for(action, seq)).encode() for seq, action in numbered]


def watch_endpoint(endpoint):
    return endpoint[0].replace("/play/", "/watch/"), {}


def percentile(values, share):
    return sorted(values)[int(share / 100 * (len(values) - 1))]
