"""The manifest, and what the service worker is given to keep."""

import re
import shutil
import struct

import pytest
from django.test import Client

from games.engine import GAMES
from games.offline import files, release
from games.offline.views import pages
from tests.support.data import browser_client, make_account


def download_url(language):
    return release.worker_url(language).replace("worker.js", "pages.json")


def test_the_manifest_has_what_installing_needs(client):
    response = client.get("/manifest.webmanifest", headers={"Accept-Language": "ru"})
    manifest = response.json()
    assert response["Content-Type"] == "application/manifest+json"
    assert (manifest["start_url"], manifest["display"], manifest["lang"]) == (
        "/",
        "standalone",
        "ru",
    )
    assert {"192x192", "512x512"} == {icon["sizes"] for icon in manifest["icons"]}
    for icon in manifest["icons"]:
        width, height = struct.unpack(">II", client.get(icon["src"]).getvalue()[16:24])
        assert icon["sizes"] == f"{width}x{height}"


@pytest.mark.parametrize(("language", "word"), [("en", "Practice"), ("ru", "Тренировка")])
def test_every_game_is_kept_with_all_of_its_files(client, language, word):
    kept = client.get(download_url(language)).json()
    for name in GAMES:
        assert word in kept["pages"][f"/practice/?game={name}"]
        assert {f"/lesson/{name}/", f"/rules/{name}/"} <= kept["pages"].keys()
    assert any(url.endswith("/rules/sha256.js") for url in kept["files"])
    assert not any("/races/" in url for url in kept["files"])
    assert {client.get(url).status_code for url in kept["files"]} == {200}
    assert kept["policy"] == client.get("/games/")["Content-Security-Policy"]


def test_another_release_or_language_is_not_served(client):
    for url in (release.worker_url("en"), download_url("en")):
        others = url.replace("/en/", "/xx/"), url.replace(release._release(), "0" * 12)
        assert [client.get(each).status_code for each in (url, *others)] == [200, 404, 404]


def test_the_download_is_the_same_for_everyone_and_holds_no_form_to_post(db):
    pages._content.cache_clear()
    own = browser_client(make_account("Zebedee")).get(download_url("en"))
    pages._content.cache_clear()
    assert own.content == Client().get(download_url("en")).content
    assert re.findall("Zebedee|csrfmiddlewaretoken|/players/", own.text) == []


def test_a_changed_template_changes_the_workers_address(settings, tmp_path):
    shutil.copytree(settings.ASSETS_DIR / "templates", tmp_path / "templates")
    settings.ASSETS_DIR = tmp_path
    compute = release._release.__wrapped__
    before = compute()
    (tmp_path / "templates" / "frame.html").write_text("A new frame")
    assert compute() != before


def test_files_are_found_through_imports_and_style_sheets(settings, tmp_path):
    settings.ASSETS_DIR = tmp_path
    (tmp_path / "static" / "js").mkdir(parents=True)
    files.path_of("js/a.js").write_text('import "./b.js"; import("../c.css");')
    files.path_of("js/b.js").write_text('import { a } from "./a.js";')
    files.path_of("c.css").write_text("p { background: url(./d.svg); }")
    found = files.needed_by([f'<script src="{settings.STATIC_URL}js/a.js">'])
    assert found == [
        settings.STATIC_URL + name for name in ("c.css", "d.svg", "js/a.js", "js/b.js")
    ]
