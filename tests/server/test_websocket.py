"""Frames as bytes, against the real server: however they are cut up, and whatever they hold."""

import json
import select
import time

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from tests.support.raw import RawSocket

with_fixtures = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
PING = Frame(Opcode.TEXT, b'{"type":"ping"}').serialize(mask=True)


@pytest.fixture
def connect(url, ada, attempt, caplog):
    port = int(url.rpartition(":")[2])
    yield lambda **headers: RawSocket(port, f"/ws/play/{attempt}", {**ada.headers, **headers})
    time.sleep(1.1)  # daphne looks for an application's exception once a second.
    assert [
        each.message
        for each in caplog.get_records("call") + caplog.records
        if each.levelname == "ERROR"
    ] == []


@with_fixtures
@given(
    padding=st.text(max_size=200),
    fragments=st.integers(1, 4),
    cuts=st.sets(st.integers(1, 60), max_size=3),
)
def test_a_message_is_read_alike_however_it_is_cut_up(connect, padding, fragments, cuts):
    text = json.dumps({"type": "ping", "padding": padding}, ensure_ascii=False).encode()
    parts = [
        text[len(text) * n // fragments : len(text) * (n + 1) // fragments]
        for n in range(fragments)
    ]
    data = b"".join(
        Frame(Opcode.CONT if n else Opcode.TEXT, part, n == fragments - 1).serialize(mask=True)
        for n, part in enumerate(parts)
    )
    with connect() as client:
        client.receive()
        for start, end in zip([0, *sorted(cuts)], [*sorted(cuts), None], strict=True):
            client.line.sendall(data[start:end])
            time.sleep(0.002)
        assert client.receive() == (Opcode.TEXT, b'{"type":"pong"}')


def test_bytes_within_a_frame_are_never_taken_for_a_frame(connect):
    outer = Frame(Opcode.BINARY, PING).serialize(mask=False)
    with connect() as client:
        client.receive()
        client.line.sendall(bytes([outer[0], outer[1] | 0x80]) + bytes(4))
        time.sleep(0.05)
        client.line.sendall(PING)
        assert json.loads(client.receive()[1])["code"] == "malformed"


@with_fixtures
@given(first=st.integers(0, 255) | st.just(0x81), payload=st.binary(max_size=125))
def test_any_frame_is_answered_or_closes_the_socket_with_a_reason(connect, first, payload):
    with connect() as client:
        client.receive()
        client.line.sendall(bytes([first, 0x80 | len(payload)]) + bytes(4) + payload)
        if not select.select([client.line], [], [], 0.2)[0]:  # A pong or a fragment: no answer.
            client.line.sendall(PING)
        opcode, answer = client.receive()
    if opcode == Opcode.CLOSE:
        assert int.from_bytes(answer[:2]) in (0, 1000, 1002, 1007)
    elif opcode == Opcode.TEXT:
        assert json.loads(answer)["type"] in ("rejected", "pong")
    else:
        assert (first, opcode, answer) == (0x89, Opcode.PONG, payload)


@with_fixtures
@given(
    name=st.sampled_from(
        [
            "Cookie",
            "Authorization",
            "Origin",
            "Host",
            "Sec-WebSocket-Protocol",
            "X-Forwarded-For",
            "Daphne-Root-Path",
            "Sec-WebSocket-Extensions",
        ]
    ),
    value=st.sampled_from(
        ['samedeal_session="\\000aaaaaaaa"', "Bearer é", "é", "http://[", "a:b:c"]
    )
    | st.text(st.characters(min_codepoint=32, max_codepoint=255), max_size=20),
)
def test_no_handshake_gives_a_500(connect, name, value):
    with connect(**{name: value}) as client:
        assert client.status < 500
