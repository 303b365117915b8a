"""Drives the system's WebKit and Firefox. Playwright needs its own patched builds of them.

Both take WebDriver's commands: WebKit over HTTP, and Firefox over its Marionette socket, which
saves installing geckodriver.
"""

import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager

import httpx

from tests.support.services import TIMEOUT_SECONDS, free_port, is_listening, program, wait_for

_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's key for an element's id.


class Browser:
    """A subclass provides `goto(url)`, `run(script, *arguments)` and `click_element(id)`."""

    def find(self, selector):
        """Wait until an element matches the selector, and return its id."""
        script = "return document.querySelector(arguments[0])"
        return wait_for(lambda: self.run(script, selector))[_ELEMENT]

    def click(self, selector):
        self.click_element(self.find(selector))

    def reload(self):
        self.goto(self.run("return location.href"))

    def text(self, selector):
        self.find(selector)
        return self.run("return document.querySelector(arguments[0]).textContent", selector)


class WebKit(Browser):
    def __init__(self, client):
        self._client = client
        session = self._send("/session", capabilities={})["sessionId"]
        client.base_url = client.base_url.join(f"/session/{session}")

    def goto(self, url):
        self._send("/url", url=url)

    def run(self, script, *arguments):
        return self._send("/execute/sync", script=script, args=arguments)

    def click_element(self, element):
        self._send(f"/element/{element}/click")

    def _send(self, path, **parameters):
        response = self._client.post(path, json=parameters)
        assert response.is_success, response.text
        return response.json()["value"]


class Firefox(Browser):
    def __init__(self, stream):
        self._stream = stream
        self._receive()  # Firefox greets its client first.
        self._send("NewSession")

    def goto(self, url):
        self._send("Navigate", url=url)

    def run(self, script, *arguments):
        return self._send("ExecuteScript", script=script, args=arguments)["value"]

    def click_element(self, element):
        self._send("ElementClick", id=element)

    def _send(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert error is None, error
        return result

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)).isdigit():
            length += byte
        return json.loads(self._stream.read(int(length)))


@contextmanager
def webkit(folder):
    port = free_port()
    command = [program("xvfb-run"), "-a", program("WebKitWebDriver"), f"--port={port}"]
    address = f"http://127.0.0.1:{port}"
    with (
        _running(command, folder, port),
        httpx.Client(base_url=address, timeout=TIMEOUT_SECONDS, trust_env=False) as client,
    ):
        yield WebKit(client)


@contextmanager
def firefox(folder):
    port = free_port()
    (folder / "user.js").write_text(f'user_pref("marionette.port", {port});')
    command = [program("firefox"), "--headless", "--marionette", "--profile", folder]
    with (
        _running(command, folder, port),
        socket.create_connection(("127.0.0.1", port), TIMEOUT_SECONDS) as connection,
        connection.makefile("rwb") as stream,
    ):
        yield Firefox(stream)


@contextmanager
def _running(command, home, port):
    """Run a program that listens on a port, and afterwards stop it and all that it started."""
    environment = os.environ | {"HOME": str(home), "TMPDIR": str(home)}
    with subprocess.Popen(command, env=environment, start_new_session=True) as process:
        try:
            wait_for(lambda: is_listening(port))
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)
