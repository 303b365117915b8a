"""Clients that are cheap enough to share a machine with the server that they measure.

Each has a loopback address of its own, so that the server's limits can stay on. This needs Linux.
"""

import asyncio
import itertools
import json
import re
import time
from contextlib import asynccontextmanager

import picows

_numbers = itertools.count()


def new_address():
    high, low = divmod(next(_numbers) % 60_000, 250)
    return f"127.1.{high}.{low + 1}"


class Socket(picows.WSListener):
    """A websocket that queues each message with its time of arrival, except watcher counts."""

    def __init__(self):
        self.received = asyncio.Queue()

    def on_ws_connected(self, transport):
        self.transport = transport

    def on_ws_frame(self, transport, frame):
        if frame.msg_type == picows.WSMsgType.TEXT:
            text = frame.get_payload_as_bytes()
            if not text.startswith(b'{"type":"watchers"'):
                self.received.put_nowait((text, time.perf_counter()))

    def on_ws_disconnected(self, transport):
        self.received.put_nowait((b'{"type":"closed"}', 0))

    def send(self, frame):
        self.transport.send(picows.WSMsgType.TEXT, frame)

    async def expect(self, kind):
        """Wait for the next message, check its type, and return the time when it arrived."""
        text, when = await self.received.get()
        assert json.loads(text)["type"] == kind, text
        return when


async def open_socket(port, path, headers, address=None):
    _, connection = await picows.ws_connect(
        Socket,
        f"ws://127.0.0.1:{port}{path}",
        extra_headers=headers,
        local_addr=(address or new_address(), 0),
        websocket_handshake_timeout=30,
    )
    if path.startswith("/ws/"):
        await connection.expect("race" if path.startswith("/ws/race/") else "state")
    return connection


@asynccontextmanager
async def open_sockets(port, endpoints):
    """Open a socket for each (path, headers) pair, a few at a time."""
    connections = []
    try:
        for start in range(0, len(endpoints), 40):
            batch = endpoints[start : start + 40]
            connections += await asyncio.gather(
                *(open_socket(port, *endpoint) for endpoint in batch)
            )
        yield connections
    finally:
        for connection in connections:
            connection.transport.disconnect()
        await asyncio.sleep(1)


class Visitor:
    """An HTTP client that keeps cookies, and opens a new connection for each request."""

    def __init__(self, port):
        self.port, self.address = port, new_address()
        self.headers, self._cookies = {}, {}

    async def request(self, method, path, status=200):
        reader, writer = await asyncio.open_connection(
            "127.0.0.1", self.port, local_addr=(self.address, 0)
        )
        headers = "".join(f"{name}: {value}\r\n" for name, value in self.headers.items())
        start = f"{method} {path} HTTP/1.0\r\nHost: 127.0.0.1:{self.port}\r\n"
        writer.write(f"{start}{headers}Content-Length: 0\r\n\r\n".encode())
        head, _, body = (await reader.read()).decode().partition("\r\n\r\n")
        writer.close()
        assert head[9:12] == str(status), f"{path}: {head[:40]}"
        self._cookies.update(re.findall(r"(?i)set-cookie: *(\w+)=([^;]*)", head))
        if self._cookies:
            self.headers["Cookie"] = "; ".join(map("=".join, self._cookies.items()))
            self.headers["X-CSRFToken"] = self._cookies["samedeal_csrf"]
        return body
