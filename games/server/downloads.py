"""Sending a `Download` while it is being written.

A thread writes the pieces to a temporary file, and the event loop sends from that file as fast as
the client reads. So a slow client holds no thread, no database snapshot and hardly any memory.
"""

import asyncio
import logging
import tempfile
import threading
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import closing
from typing import Any, Protocol

from django import db

from games.lib.downloads import Download
from games.lib.threads import Pool

from .backpressure import Backpressure

logger = logging.getLogger(__name__)

EXTENSION = "samedeal.connection"
"""The key of a request's `Connection` in its ASGI scope's extensions."""

# On a large site a download takes many seconds, so it must not occupy a thread that serves pages.
_POOL = Pool("http-download", 1, timeout_seconds=600)
_CHUNK_BYTES = 64 * 1024
_POLL_SECONDS = 0.02
_STALL_SECONDS = 60
"""A client that reads nothing for this long is dropped."""

Send = Callable[[dict[str, Any]], Awaitable[None]]


class Connection(Protocol):
    @property
    def is_gone(self) -> bool: ...
    def registerProducer(self, producer: Backpressure, streaming: bool) -> None: ...  # noqa: N802
    def unregisterProducer(self) -> None: ...  # noqa: N802
    def abort(self) -> None: ...


class _Spool:
    """A temporary file that one thread appends to while another reads it from the start."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._lock = threading.Lock()
        self._written = self._read = 0

    def fill(self, download: Download) -> None:
        db.close_old_connections()
        with closing(download):
            for chunk in _chunks(download):
                with self._lock:
                    if self._file.closed:
                        return
                    self._file.seek(self._written)
                    self._written += self._file.write(chunk)

    def read(self) -> bytes:
        with self._lock:
            self._file.seek(self._read)
            chunk = self._file.read(_CHUNK_BYTES)
        self._read += len(chunk)
        return chunk

    def close(self) -> None:
        with self._lock:
            self._file.close()


def _chunks(download: Download) -> Iterator[bytes]:
    chunk = bytearray()
    for piece in download:
        chunk += piece
        if len(chunk) >= _CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)


async def send_download(
    download: Download, scope: Mapping[str, Any], send: Send, address: str
) -> None:
    """An error before the first chunk is raised, and the caller can still answer with it.

    After that, an error breaks the connection, so that the client knows its file is incomplete.
    """
    connection: Connection | None = (scope.get("extensions") or {}).get(EXTENSION)
    with closing(_Spool()) as spool:
        filling = asyncio.create_task(_POOL.run(lambda: spool.fill(download), address))
        try:
            first = await _next_chunk(spool, filling, connection)
            await send(_start_of(download))
            try:
                await _send_body(first, spool, filling, connection, send)
            except Exception as error:
                if connection is None:
                    raise RuntimeError("A download was cut short.") from error
                logger.warning("A download was cut short: %r", error)
                connection.abort()
        finally:
            filling.cancel()


async def _send_body(
    chunk: bytes,
    spool: _Spool,
    filling: asyncio.Task[None],
    connection: Connection | None,
    send: Send,
) -> None:
    backpressure = Backpressure()
    if connection and not connection.is_gone:
        connection.registerProducer(backpressure, True)
    while chunk:
        await send({"type": "http.response.body", "body": chunk, "more_body": True})
        async with asyncio.timeout(_STALL_SECONDS):
            await backpressure.resumed()
        chunk = await _next_chunk(spool, filling, connection)
    if connection and not connection.is_gone:
        connection.unregisterProducer()
    await send({"type": "http.response.body"})


async def _next_chunk(
    spool: _Spool, filling: asyncio.Task[None], connection: Connection | None
) -> bytes:
    """Wait for more of the file. An empty answer means that it has ended or the client has left."""
    while not (connection and connection.is_gone):
        if is_whole := filling.done():
            filling.result()
        if (chunk := spool.read()) or is_whole:
            return chunk
        await asyncio.wait([filling], timeout=_POLL_SECONDS)
    return b""


def _start_of(download: Download) -> dict[str, Any]:
    cookies = [("Set-Cookie", each.OutputString()) for each in download.cookies.values()]
    headers = [
        (name.encode(), text.encode("latin-1")) for name, text in (*download.items(), *cookies)
    ]
    return {"type": "http.response.start", "status": download.status_code, "headers": headers}
