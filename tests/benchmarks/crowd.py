"""Clients that are cheap enough to share a machine with the server that they measure.

Each has a loopback address of its own, so that the server's limits can stay on. That needs Linux.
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


class Line(picows.WSListener):
    """A websocket. It keeps what it hears, with the time, except the counts of watchers."""

    def __init__(self):
        self.heard = asyncio.Queue()

    def on_ws_connected(self, transport):
        self.transport = transport

    def on_ws_frame(self, transport, frame):
        if frame.msg_type == picows.WSMsgType.TEXT:
            text = frame.get_payload_as_bytes()
            if not text.startswith(b'{"type":"watchers"'):
                self.heard.put_nowait((text, time.perf_counter()))

    def on_ws_disconnected(self, transport):
        self.heard.put_nowait((b'{"type":"closed"}', 0))

    def send(self, frame):
        self.transport.send(picows.WSMsgType.TEXT, frame)

    async def expect(self, kind):
        """Wait for the next message, and give the time when it came."""
        text, when = await self.heard.get()
        assert json.loads(text)["type"] == kind, text
        return when


async def open_line(port, path, headers, address=None):
    _, line = await picows.ws_connect(
        Line,
        f"ws://127.0.0.1:{port}{path}",
        extra_headers=headers,
        local_addr=(address or new_address(), 0),
        websocket_handshake_timeout=30,
    )
    if path.startswith("/ws/"):
        await line.expect("race" if path.startswith("/ws/race/") else "state")
    return line


@asynccontextmanager
async def lines_to(port, seats):
    """A socket for each (path, headers), opened a few at a time."""
    lines = []
    try:
        for start in range(0, len(seats), 40):
            some = seats[start : start + 40]
            lines += await asyncio.gather(*(open_line(port, *seat) for seat in some))
        yield lines
    finally:
        for line in lines:
            line.transport.disconnect()
        await asyncio.sleep(1)


class Visitor:
    """HTTP with cookies, on a new connection each time."""

    def __init__(self, port):
        self.port, self.address = port, new_address()
        self.headers, self._cookies = {}, {}

    async def ask(self, method, path, status=200):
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
            self.headers["X-CSRFToken"] = self._cookies["csrftoken"]
        return body
