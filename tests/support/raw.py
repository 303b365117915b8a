"""A websocket by hand, for bytes that no library would send, or a client that does not read."""

import socket

from tests.support.services import TIMEOUT_SECONDS


class RawSocket:
    """Given a path it does the websocket handshake. Otherwise it is a bare TCP connection."""

    def __init__(self, port, path=None, headers=None, body=b""):
        self.line = socket.create_connection(("127.0.0.1", port), TIMEOUT_SECONDS)
        self.line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.file = self.line.makefile("rb")
        if path:
            fields = {
                "Host": f"127.0.0.1:{port}",
                "Upgrade": "websocket",
                "Connection": "Upgrade",
                "Sec-WebSocket-Key": "A" * 22 + "==",
                "Sec-WebSocket-Version": "13",
                **(headers or {}),
            }
            lines = [f"GET {path} HTTP/1.1", *map(": ".join, fields.items()), "", ""]
            self.line.sendall("\r\n".join(lines).encode("latin-1") + body)
            self.status = int(self.file.readline().split()[1])
            while self.file.readline().strip():
                pass

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.file.close()
        self.line.close()

    def receive(self):
        """The next frame's opcode and payload."""
        first, length = self.file.read(2)
        if length >= 126:
            length = int.from_bytes(self.file.read(2 if length == 126 else 8))
        return first & 15, self.file.read(length)
