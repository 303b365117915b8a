"""The limits that the real server keeps on connections, sockets and frames."""

import json
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import psutil
import pytest
from django.templatetags.static import static
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from games.lib import limits
from tests.support.clients import Bot, Socket, browser, close_code, message_for, turned_away
from tests.support.data import WIN
from tests.support.processes import ROOT, Installation, wait_for
from tests.support.raw import RawSocket
from tests.vectors import SOLUTIONS

MEGABYTE = 1 << 20
CLASSES_IN_A_SCHOOL = 25
"""The server here has a school's limits for an address, divided by this."""
_hosts = iter(range(1, 250))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("site") / "data").migrated() as installation:
        yield installation.serve(
            tuning="limits_for_one_class",
            SAMEDEAL_TRUSTED_PROXIES="127.0.0.1",
            SAMEDEAL_LARGE_NETWORKS="198.51.100.0/24=2",
        )
        assert "Traceback" not in installation.output, installation.output


@pytest.fixture
def address():
    """The header that gives this test an address of its own."""
    return {"X-Forwarded-For": f"192.0.2.{next(_hosts)}"}


@pytest.fixture
def ada(site, address):
    bot = Bot(site.url)
    bot.headers |= address
    return bot


def test_a_class_of_40_behind_one_address_fits_in_its_share_of_a_schools_limits(site, address):
    site.create_challenge("class", "maze", "2")
    solution = SOLUTIONS["maze", "2"]
    files = [static(str(path.relative_to(ROOT / "static"))) for path in ROOT.glob("static/*/*.*")]
    with closing(browser(site.url)) as earlier:  # After this, the server has the files in memory.
        assert {earlier.get(path).status_code for path in files} == {200}

    def pupil(number):
        with closing(browser(site.url, headers=address)) as page:
            answers = [page.get(path) for path in ("/", *files)]
            answers.append(page.submit("/challenges/class/join/"))
            api = {"X-CSRFToken": page.cookies["samedeal_csrf"]}
            attempt = page.post("/api/v1/challenges/class/attempts", headers=api).json()["id"]
            headers = {**address, "Cookie": f"samedeal_session={page.cookies['samedeal_session']}"}
            with ExitStack() as tabs:
                table, *_ = (
                    tabs.enter_context(Socket(f"{site.url}/ws/{route}", headers))
                    for route in (f"play/{attempt}", f"watch/{attempt}", "boards/class")
                )
                everyone.wait(120)
                assert table.play(solution)["status"] == "won"
            answers.append(page.get(f"/results/{attempt}/"))
            # An empty password costs no hash, and counts like any other.
            answers += [page.submit("/account/sign-in/", username=number) for _ in range(2)]
        return {answer.status_code for answer in answers}

    everyone = threading.Barrier(40)
    with ThreadPoolExecutor(40) as pool:
        assert set().union(*pool.map(pupil, range(40))) == {200, 302}


def test_past_the_message_rate_nothing_changes_and_the_socket_stays_open(site, ada):
    actions, answers = [WIN[0], "undo"] * 2400, []
    with ada.sit(ada.practise()) as table:
        # The allowance grows back meanwhile, so a slow machine needs more than one batch.
        while all(each["type"] == "accepted" for each in answers):
            batch = range(len(answers), len(answers) + 800)
            for index in batch:
                table.send(message_for(actions[index], index + 1))
            answers += [table.receive() for _ in batch]
        accepted = [each["type"] for each in answers].index("rejected")
        refusal = answers[accepted]
        assert accepted >= limits.MESSAGES_A_SOCKET.burst
        assert (refusal["code"], refusal["seq"]) == ("rate_limited", accepted + 1)
        assert {each["code"] for each in answers[accepted:]} <= {"rate_limited", "stale"}
        time.sleep(answers[-1].get("retry_ms", 50) / 1000)
        assert table.act(actions[accepted], accepted + 1)["type"] == "accepted"
    assert "The limit messages_a_socket was enforced" in site.output


def test_a_player_has_only_so_many_sockets(ada):
    attempt = ada.practise()
    with ExitStack() as tabs:
        for _ in range(limits.SOCKETS_A_PLAYER):
            last = tabs.enter_context(ada.watch(attempt))
        refusal = turned_away(lambda: ada.sit(attempt))
        assert (refusal.code, refusal.reason) == (4429, "Too many sockets: one player may hold 20.")
        last.raw.close()
        wait_for(lambda: ada.get(f"/attempts/{attempt}")["watchers"] < limits.SOCKETS_A_PLAYER)
        tabs.enter_context(ada.sit(attempt))


@pytest.mark.parametrize(("host", "factor"), [("192.0.2.250", 1), ("198.51.100.9", 2)])
def test_an_address_has_only_so_many_sockets_and_more_in_a_large_network(site, ada, host, factor):
    address = {"X-Forwarded-For": host}
    path = f"/ws/watch/{ada.practise()}"
    with ExitStack() as crowd:
        for _ in range(factor * limits.SOCKETS_AN_ADDRESS // CLASSES_IN_A_SCHOOL):
            crowd.enter_context(RawSocket(site.port, path, address))
        assert "address" in turned_away(lambda: Socket(site.url + path, address)).reason
        crowd.enter_context(Socket(site.url + path))


def test_a_game_has_only_so_many_actions_and_can_then_be_resigned(site, ada):
    attempt, most = ada.practise(), limits.ACTIONS_AN_ATTEMPT
    site.shell(f"""if True:
        from tests.support.data import *
        from games.models import LoggedAction
        attempt = Attempt.objects.get(pk={attempt!r})
        actions = [WIN[0], "undo"] * {most // 2 - 1} + WIN[:1]
        LoggedAction.objects.bulk_create(
            LoggedAction(attempt=attempt, seq=seq, action=action, time_ms=0)
            for seq, action in enumerate(actions, start=1)
        )
        end = attempt.opening_position().replay(map(parse_action, actions))
        attempt.summary = Summary.of(end, 0)
        attempt.save()
    """)
    with ada.sit(attempt) as table:
        assert table.act("undo", most)["type"] == "accepted"
        refusal = table.act(WIN[0], most + 1)
        assert (refusal["code"], refusal["limit"]) == ("illegal", most)
        assert table.act("resign", most + 1)["status"] == "resigned"


def test_a_long_frame_is_malformed_and_a_huge_one_closes_the_socket(ada):
    with ada.sit(ada.practise()) as table:
        table.raw.send(" " * MEGABYTE)
        assert table.receive()["code"] == "malformed"
        with suppress(OSError, ConnectionClosed):
            table.raw.send(" " * (MEGABYTE + 1))
        assert close_code(table) == 1009


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_large_body_is_refused(ada, is_chunked):
    body = json.dumps({"name": "x" * limits.BODY_BYTES}).encode()
    answer = ada.request("POST", "/guests", content=iter([body]) if is_chunked else body)
    assert (answer.status_code, answer.json()["code"]) == (413, "too_large")


@pytest.mark.database_independent
def test_an_address_has_only_so_many_connections(installation):
    site = installation.serve(tuning="limits_for_one_class")
    with ExitStack() as idle:
        for _ in range(limits.CONNECTIONS_AN_ADDRESS // CLASSES_IN_A_SCHOOL + 1):
            last = idle.enter_context(socket.create_connection(("127.0.0.1", site.port), 20))
        with pytest.raises(ConnectionResetError):
            last.recv(1)
    wait_for(lambda: len(psutil.Process(site.process.pid).net_connections()) < 50)
    assert Bot(site.url).id


def test_requests_that_pile_up_are_refused_even_if_their_senders_have_gone(site, ada):
    fields = "".join(f"{name}: {value}\r\n" for name, value in ada.headers.items())
    body = json.dumps({"game": "maze"}).ljust(limits.BODY_BYTES)
    head = f"POST /api/v1/practice HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n"
    with site.write_lock():
        for _ in range(limits.WAITING_BYTES // CLASSES_IN_A_SCHOOL // len(body) + 20):
            with RawSocket(site.port) as sender:
                sender.line.sendall(f"{head}{fields}\r\n{body}".encode())
        wait_for(lambda: "waiting_bytes" in site.output)


def test_frames_cannot_be_smuggled_in_as_a_handshakes_body(site, ada):
    headers = {**ada.headers, "Content-Length": "6"}
    with RawSocket(
        site.port, f"/ws/watch/{ada.practise()}", headers, frames(Opcode.TEXT, b"")
    ) as client:
        assert client.status == 400


def frames(opcode, payload, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


FLOODS = {
    "messages": frames(Opcode.TEXT, b'{"type":"sync"}'),
    "long messages": frames(Opcode.TEXT, b"[" * 4000),
    "pings": frames(Opcode.PING, b"x" * 125),
    "fragments": frames(Opcode.CONT, b"", fin=False),
    "requests": b"GET /static/img/preview.png HTTP/1.1\r\nHost: localhost\r\n\r\n",
}


@pytest.mark.database_independent
@pytest.mark.parametrize("kind", FLOODS)
def test_a_client_that_floods_and_never_reads_is_held_back(site, ada, address, kind):
    """The server stops reading, so what the client gets rid of is what the kernel can hold."""
    server, bob = psutil.Process(site.process.pid), Bot(site.url)
    path = None if kind == "requests" else f"/ws/watch/{ada.practise()}"
    chunk = FLOODS[kind] * (65536 // len(FLOODS[kind]))
    with RawSocket(site.port, path, address) as flooder, bob.sit(bob.practise()) as table:
        # The kernel could otherwise grow this buffer until it holds every answer.
        flooder.line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
        before, sent = server.memory_info().rss, 0
        flooder.line.sendall(frames(Opcode.TEXT, b"", fin=False) * (kind == "fragments"))
        flooder.line.settimeout(1)
        with pytest.raises((TimeoutError, ConnectionError)):  # noqa: PT012
            while sent < 32 * MEGABYTE:
                flooder.line.sendall(chunk)
                sent += len(chunk)
        assert table.play(WIN)["status"] == "won"
        assert server.memory_info().rss - before < 8 * MEGABYTE
