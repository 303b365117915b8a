"""A signed-out projector, in the test's process."""

import html
import re

from django.db.models import F
from django.test import Client

from games.models import Challenge, Tournament
from games.stage.scenes import SCENE_TIME
from tests.support.data import let_pass


class Screen:
    def __init__(self, event=None, path=None, client=None):
        answer = (client or Client()).get(path or f"/stage/{event.stage_secret}/scene/")
        assert answer.status_code == 200
        self.html = answer.text
        self.text = " ".join(html.unescape(re.sub("<[^>]*>", " ", self.html)).split())
        self.scene = re.search(r'data-scene="(\w+)"', self.html)[1]
        self.boards = re.findall('data-board="([^"]*)"', self.html)

    def names(self, marked=""):
        """The names in the lists. With `marked`, only those of rows that have this class."""
        rows = re.findall(r"<li( [^>]*)>(?:(?!</li>).)*?<bdi>(.*?)</bdi>", self.html, re.S)
        return [html.unescape(name) for attributes, name in rows if marked in attributes]


def next_turn():
    let_pass(seconds=SCENE_TIME.total_seconds())
    Challenge.objects.update(sealed_at=F("sealed_at") - SCENE_TIME)
    Tournament.objects.update(created_at=F("created_at") - SCENE_TIME)
