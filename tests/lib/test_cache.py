import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from types import SimpleNamespace

import pytest
from django.core.cache import caches
from django.utils import translation

from config import services as settings_of
from games.lib import cache
from games.players.models import Player
from tests.support import services


def fetch(build, version=1, url="/"):
    return cache.get_or_set(cache.anonymous_page_key(url), build, version=version)


def test_an_entry_is_built_once_for_each_key_language_and_version():
    build = count().__next__
    assert [fetch(build), fetch(build), fetch(build, url="/other/")] == [0, 0, 1]
    with translation.override("ru"):
        assert fetch(build) == 2
    assert [fetch(build), fetch(build, version=[(2, "Ada")]), fetch(build, [(2, "Ada")])] == [
        0,
        3,
        3,
    ]


def test_none_is_a_value_like_any_other():
    assert [fetch(lambda: None), fetch(lambda: "again")] == [None, None]


def test_a_model_is_no_version():
    with pytest.raises(TypeError):
        fetch(str, version=Player())


def test_threads_that_miss_together_build_once(monkeypatch):
    monkeypatch.setattr(cache, "_BUILD_WAIT_SECONDS", services.TIMEOUT_SECONDS)
    all_have_missed, matching, seen = threading.Barrier(4), cache._matching, threading.local()

    def miss_together(*arguments):
        if not hasattr(seen, "miss"):
            seen.miss = all_have_missed.wait()
        return matching(*arguments)

    monkeypatch.setattr(cache, "_matching", miss_together)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(fetch, [count().__next__] * 4)) == [0] * 4


@pytest.mark.own_services
def test_processes_share_entries_through_redis_and_do_without_it(settings, monkeypatch):
    build = count().__next__
    monkeypatch.setattr(cache, "bus", lambda: SimpleNamespace(is_up=True))
    with services.Redis() as server:
        settings.CACHES = {**settings.CACHES, "default": settings_of.cache(server.new_url())}
        assert fetch(build) == 0
        caches["memory"].clear()
        assert fetch(build) == 0
    assert [fetch(build, version=2), fetch(build, version=2)] == [1, 1]
