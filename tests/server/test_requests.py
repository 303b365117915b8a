"""Requests that are too large for Django to parse, against the real server."""

from contextlib import closing

import pytest

from tests.support.clients import browser

pytestmark = pytest.mark.database_independent
FIELDS = "&".join(["a=1"] * 2000)


@pytest.mark.parametrize("path", ["/account/sign-in/", "/api/v1/guests"])
def test_too_many_fields_are_a_bad_request(url, path):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    with closing(browser(url)) as client:
        for headers in ({}, {"Content-Type": "text/plain; charset=latin-1"}):
            answer = client.get(f"{path}?{FIELDS}", headers=headers)
            assert (answer.status_code, "too many fields" in answer.text) == (400, True)
        assert client.post(path, content=FIELDS, headers=form).status_code == 400
        assert client.post(path, files=[("file", b"x")] * 200).status_code == 400
