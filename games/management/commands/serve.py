"""The `serve` command, which runs the web server, the scheduler and the worker."""

import time
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.urls import reverse
from django.utils.module_loading import import_string

from games.accounts import first_admin
from games.challenges import dailies
from games.jobs import scheduler
from games.jobs.supervisor import supervised_worker
from games.lib import database
from games.lib.locks import LockTakenError, site_lock
from games.lib.periodic import repeat
from games.management import addresses, data, tuning
from games.players.site_key import site_key
from games.realtime.hub import hub
from games.server.daphne_server import Server

_DAILIES_WAIT_SECONDS = 15


def port_number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) <= 65535):
        raise ArgumentTypeError(f"{text!r} is not a port. Give a number from 0 to 65535.")
    return int(text)


class Command(BaseCommand):
    help = "Migrate the database, then serve the site and run its background work."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="The address to listen on: 0.0.0.0 serves the local network. Default: loopback.",
        )
        parser.add_argument(
            "--port", type=port_number, default=8000, help="Default: 8000. 0 takes any free port."
        )
        parser.add_argument(
            "--no-worker", action="store_true", help="Leave it to you to run the command `work`."
        )

    def handle(self, *args: Any, host: str, port: int, no_worker: bool, **options: Any) -> None:
        try:
            address = addresses.resolve(host)
        except OSError as error:
            raise CommandError(f"Cannot find --host {host!r}: {error.strerror}.") from error
        hosts = addresses.url_hosts(host, address)
        settings.ALLOWED_HOSTS += hosts
        if not ip_address(address).is_loopback:
            settings.ALLOWED_HOSTS += addresses.machine_names()

        with _serve_lock(), ExitStack() as running:
            data.migrate()
            settings.SECRET_KEY = site_key()
            scheduler.analyze()
            scheduler.tick()
            scheduler.sweep()
            scheduler.start()
            if not no_worker:
                running.enter_context(supervised_worker())
                self._wait_for_dailies()

            application = import_string(settings.ASGI_APPLICATION)
            tuning.tune()
            try:
                print_banner = partial(self._print_banner, hosts)
                Server(application, address, port, print_banner, on_start=hub.start).run()
            except OSError as error:
                raise CommandError(
                    f"Cannot listen on {host}, port {port}: {error.strerror}. "
                    "Choose another with --host or --port."
                ) from error

    def _wait_for_dailies(self) -> None:
        """Wait briefly for today's dailies, so that the first visitor finds them."""
        if not dailies.are_ready():
            self.stdout.write("Finding winnable deals for today ...")
            self.stdout.flush()
        deadline = time.monotonic() + _DAILIES_WAIT_SECONDS
        while not dailies.are_ready() and time.monotonic() < deadline:
            time.sleep(0.1)

    def _print_banner(self, hosts: list[str], port: int) -> None:
        urls = [f"http://{host}:{port}" for host in hosts]
        lines = [f"SameDeal is serving at {' and '.join(f'{url}/' for url in urls)}"]
        if settings.PUBLIC_URL:
            lines.append(f"Its public address is {settings.PUBLIC_URL}/")
        place = database.name() if database.is_postgresql() else settings.DATA_DIR
        lines.append(f"Its data is in {place}. Press Ctrl+C to stop.")
        if database.is_postgresql() and (settings.DATA_DIR / "samedeal.sqlite3").exists():
            lines.append(
                f"The SQLite database in {settings.DATA_DIR} is not in use. "
                "The commands `backup` and `restore` move its data."
            )
        if not settings.RATE_LIMITS:
            lines.append("SAMEDEAL_RATE_LIMITS is off, which is only for load tests.")
        if secret := first_admin.issue_link():
            link = (settings.PUBLIC_URL or urls[0]) + reverse("first-admin", args=[secret])
            lines += [
                "",
                "There is no admin yet. This link makes one, until the next server starts:",
                link,
            ]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
        connection.close()  # This thread now becomes the event loop, which makes no queries.


@contextmanager
def _serve_lock() -> Iterator[None]:
    """Lock the site. Servers with Redis share the lock, and one without must hold it alone."""
    lock = site_lock("serve", shared=bool(settings.REDIS_URL))
    with ExitStack() as stack:
        try:
            stack.enter_context(lock.held(wait_seconds=1))
        except LockTakenError:
            raise CommandError(
                f"Another SameDeal is serving or restoring {database.name()}. Unless both have "
                "Redis, the two would miss each other's moves. Stop it, or set REDIS_URL for both."
            ) from None
        repeat(lock.renew, 2)
        yield
