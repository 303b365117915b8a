"""A client that makes the requests of a real browser, at a small part of a browser's cost."""

import asyncio
import gzip
import json
import re
from functools import cache
from urllib.parse import urlencode, urljoin

import brotli

from tests.benchmarks.clients import new_address, open_socket

CONNECTIONS = 6
CHROMIUM_HEADERS = {
    "Connection": "keep-alive",
    "sec-ch-ua": '"Chromium";v="140", "Not=A?Brand";v="24"',
    "sec-ch-ua-mobile": "?0",
    "sec-ch-ua-platform": '"Linux"',
    "User-Agent": "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 Chrome/140.0 Safari/537.36",
    "Accept": "*/*",
    "Sec-Fetch-Site": "same-origin",
    "Sec-Fetch-Mode": "cors",
    "Sec-Fetch-Dest": "empty",
    "Accept-Encoding": "gzip, deflate, br, zstd",
    "Accept-Language": "en-GB,en;q=0.9",
}
_DECODERS = {"br": brotli.decompress, "gzip": gzip.decompress, None: bytes}
_LINKS = {
    "html": re.compile(r'(?:href|src)="(/static/[^"#]+|/manifest\.webmanifest)'),
    "js": re.compile(r'(?:from|import) "(\.[^"]+)"'),
    "css": re.compile(r'url\("?(?!data:)([^"#)]+)'),
}


class Browser:
    """It keeps cookies, static files and up to six connections, and has an address of its own."""

    def __init__(self, port, *, cached=(), cookies=None):
        self.port, self.address = port, new_address()
        self.cached, self.cookies = set(cached), dict(cookies or {})
        self.requests = 0
        self._turns, self._idle = asyncio.Semaphore(CONNECTIONS), []

    async def start_game(self, slug):
        """Open the home page, press Play, and return the table's open socket."""
        home = await self.open("/")
        token = re.search(rf'{slug}/join/.*?"csrfmiddlewaretoken" value="(\w+)', home, re.S)[1]
        form = urlencode({"csrfmiddlewaretoken": token, "ranked": "yes"})
        await self.post(f"/challenges/{slug}/join/", form, "x-www-form-urlencoded", 302)
        await self.open(f"/challenges/{slug}/play/")
        attempt = await self.post(f"/api/v1/challenges/{slug}/attempts?only_ranked=true", "{}")
        path = f"/ws/play/{json.loads(attempt)['id']}"
        return await open_socket(self.port, path, self._cookie_header(), self.address)

    async def install_app(self, worker):
        """Fetch what the service worker does, for someone who stays on the home page a while."""
        await self.request("GET", worker)
        kept = json.loads(await self.request("GET", urljoin(worker, "pages.json")))
        await self._load_all(kept["files"])

    async def open(self, path):
        """Load a page, and every static file that it needs and the cache lacks."""
        page = (await self.request("GET", path)).decode()
        await self._load_all(_LINKS["html"].findall(page))
        return page

    async def post(self, path, body, kind="json", status=200):
        headers = {
            "Origin": f"http://127.0.0.1:{self.port}",
            "Content-Type": f"application/{kind}",
            "Content-Length": len(body),
            "X-CSRFToken": self.cookies["samedeal_csrf"],
        }
        return await self.request("POST", path, headers, body, status)

    async def request(self, method, path, headers=None, body="", status=200):
        headers = CHROMIUM_HEADERS | self._cookie_header() | (headers or {})
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        request = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n{lines}\r\n{body}"
        async with self._turns:
            reader, writer = connection = self._idle.pop() if self._idle else await self._connect()
            writer.write(request.encode())
            head, content = await _read_response(reader)
            self._idle.append(connection)
        self.requests += 1
        assert head[9:12] == str(status), f"{path}: {head[:40]}"
        for name, value in re.findall(r"(?i)\nset-cookie: *(\w+)=([^;]*)", head):
            self.cookies[name] = value
        encoding = re.search(r"(?i)\ncontent-encoding: *(\w+)", head)
        return _DECODERS[encoding and encoding[1]](content)

    def close(self):
        while self._idle:
            self._idle.pop()[1].close()

    async def _load_all(self, paths):
        missing = set(paths) - self.cached
        self.cached |= missing
        await asyncio.gather(*map(self._load, missing))

    async def _load(self, path):
        await self._load_all(_linked_from(path, await self.request("GET", path)))

    async def _connect(self):
        return await asyncio.open_connection("127.0.0.1", self.port, local_addr=(self.address, 0))

    def _cookie_header(self):
        return {"Cookie": "; ".join(map("=".join, self.cookies.items()))} if self.cookies else {}


async def _read_response(reader):
    head = (await reader.readuntil(b"\r\n\r\n")).decode()
    if length := re.search(r"(?i)\ncontent-length: *(\d+)", head):
        return head, await reader.readexactly(int(length[1]))
    content = b""
    while size := int(await reader.readline(), 16):
        content += (await reader.readexactly(size + 2))[:size]
    await reader.readline()
    return head, content


@cache
def _linked_from(path, content):
    links = _LINKS.get(path.rpartition(".")[2])
    return [urljoin(path, each) for each in links.findall(content.decode())] if links else []
