"""A program that plays: real HTTP and real websockets, by the documented protocol."""

import copy
import json

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.services import TIMEOUT_SECONDS


def message_for(action, seq):
    if ">" not in action:
        return {"type": action, "seq": seq}
    card, to = action.split(">")
    return {"type": "move", "seq": seq, "card": card, "to": int(to)}


class Socket:
    """A websocket that has received its first message."""

    timeout_seconds = TIMEOUT_SECONDS

    def __init__(self, url, headers=None, **options):
        options = {"open_timeout": TIMEOUT_SECONDS, "ping_timeout": None, **options}
        self._context = connect(
            url.replace("http", "ws", 1), additional_headers=headers, proxy=None, **options
        )
        self.raw = self._context.__enter__()
        self.first = self.receive()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._context.__exit__(*error)

    def send(self, message):
        self.raw.send(json.dumps(message))

    def receive(self, kind=None):
        """The next message of this type or, by default, the next that is not a watcher count."""
        while True:
            message = json.loads(self.raw.recv(timeout=self.timeout_seconds))
            if message["type"] == kind or (kind is None and message["type"] != "watchers"):
                return message

    def until(self, status):
        """On a race's socket, the next description of the race that has this status."""
        while (race := self.receive("race"))["status"] != status:
            pass
        return race

    def ask(self, message):
        self.send(message)
        return self.receive()

    def act(self, action, seq):
        return self.ask(message_for(action, seq))

    def sync(self):
        return self.ask({"type": "sync"})

    def play(self, actions, first_seq=1):
        """Send actions ahead without waiting, expect each accepted, and give the last state."""
        numbered = list(enumerate(actions, start=first_seq))
        for seq, action in numbered:
            self.send(message_for(action, seq))
        for seq, _ in numbered:
            answer = self.receive()
            assert (answer["type"], answer["seq"]) == ("accepted", seq), answer
        return answer


class Bot:
    """A new guest, who uses the API with a token."""

    def __init__(self, url, name=None, **options):
        self.url = url
        self.headers = {}
        guest = self.post("/guests", name=name, **options)
        self.id = guest["player"]["id"]
        self.headers = {"Authorization": f"Bearer {guest['token']}"}

    def at(self, url):
        """The same player, at another of the site's processes."""
        twin = copy.copy(self)
        twin.url = url
        return twin

    def request(self, method, path, **options):
        url = f"{self.url}/api/v1{path}"
        # The server has no TLS, and loading the certificate store for each call is slow.
        return httpx.request(
            method,
            url,
            headers=self.headers,
            trust_env=False,
            verify=False,
            timeout=TIMEOUT_SECONDS,
            **options,
        )

    def get(self, path):
        return self.request("GET", path).raise_for_status().json()

    def post(self, path, **body):
        return self.request("POST", path, json=body).raise_for_status().json()

    def join(self, slug):
        return self.post(f"/challenges/{slug}/attempts")["id"]

    def practise(self, game="maze", seed="1", **options):
        return self.post("/practice", game=game, seed=seed, **options)["id"]

    def sit(self, attempt_id, **options):
        return Socket(f"{self.url}/ws/play/{attempt_id}", self.headers, **options)

    def watch(self, attempt_id, **options):
        return Socket(f"{self.url}/ws/watch/{attempt_id}", self.headers, **options)

    def follow(self, race_id):
        return Socket(f"{self.url}/ws/race/{race_id}", self.headers)

    def finish(self, slug, actions):
        with self.sit(self.join(slug)) as socket:
            return socket.play(actions)


def close_code(socket):
    """Read on until the server closes the socket, and give the code that it closed it with."""
    try:
        while True:
            socket.raw.recv(timeout=socket.timeout_seconds)
    except ConnectionClosed as closed:
        return closed.rcvd and closed.rcvd.code


def turned_away(opening):
    """Open a socket that is to be closed before its first message, and give the close frame."""
    with pytest.raises(ConnectionClosed) as closed:
        opening()
    return closed.value.rcvd


def browser(url, **options):
    """An HTTP client that keeps cookies. Its `submit` posts a form with the CSRF token."""
    client = httpx.Client(base_url=url, **{"trust_env": False, "verify": False, **options})
    client.timeout = TIMEOUT_SECONDS

    def submit(path, **fields):
        client.get("/account/sign-in/")
        return client.post(
            path, data={**fields, "csrfmiddlewaretoken": client.cookies["samedeal_csrf"]}
        )

    client.submit = submit
    return client
