"""Every message has a sound translation. tests/browser/test_pages.py looks for unmarked ones."""

import re

import pytest

from scripts import catalogues

CATALOGUES = {path.stem: (path, catalogue) for path, catalogue in catalogues.catalogues()}
# Text to translate, and the blocks that fill in a class.
_NOT_SHOWN_AS_IS = (
    r"{% blocktranslate.*?endblocktranslate %}|"
    r"{% block (?:tone|layout|width|body_class) .*?endblock %}"
)


def forms(value):
    return [value] if isinstance(value, str) else list(value)


def slots(text):
    return sorted(re.findall(r"%(?:\(\w+\)|\+)?[sd%]|<[^>]+>", text))


@pytest.mark.parametrize("domain", catalogues.SOURCES)
def test_every_message_in_use_is_translated(domain):
    _, catalogue = CATALOGUES[domain]
    used = [message for message in catalogues.messages_in_use(domain) if message.id]
    assert len(used) > 50
    faults = []
    for message in used:
        found = catalogue.get(message.id, message.context)
        english = forms(message.id)[-1]
        russian = forms(found.string) if found and not found.fuzzy else [""]
        is_whole = all(russian) and len(russian) == (3 if message.pluralizable else 1)
        if not is_whole or any(slots(each) != slots(english) for each in russian):
            faults.append(message.id)
    assert faults == [], "Run scripts/messages, and translate these."


@pytest.mark.parametrize("domain", catalogues.SOURCES)
def test_the_compiled_catalogue_is_current(domain):
    path, catalogue = CATALOGUES[domain]
    assert path.with_suffix(".mo").read_bytes() == catalogues.compiled(catalogue)


def test_no_script_holds_an_unmarked_sentence():
    marked = {text for each in catalogues.messages_in_use("djangojs") for text in forms(each.id)}
    for path in (catalogues.ROOT / "static" / "js").rglob("*.js"):
        code = re.sub(r"/\*.*?\*/|//[^\n]*", "", path.read_text("utf-8"), flags=re.S)
        sentences = re.findall(r"""["'`]([A-Z][a-z]*(?: [a-z]+|[.!…])[^"`\n]*)["'`]""", code)
        assert set(sentences) <= marked, path.name


def test_no_template_holds_unmarked_text():
    for path in (catalogues.ROOT / "templates").rglob("*.html"):
        text = path.read_text("utf-8")
        text = re.sub(_NOT_SHOWN_AS_IS, "", text, flags=re.S)
        text = re.sub(r"{%.*?%}|{{.*?}}|{#.*?#}|<kbd>.*?</kbd>|\?next=", "", text)
        labels = re.findall(r'(?:aria-label|title|placeholder|alt)="([^"]*)"', text)
        shown = " ".join([re.sub(r"<[^>]*>", "", text), *labels])
        assert set(re.findall(r"[A-Za-z]+", shown)) <= {"SameDeal"}, path.name


def test_the_language_follows_the_browser_until_the_switch_is_used(client, db):
    russian = {"Accept-Language": "ru-RU,ru;q=0.9,en;q=0.8"}
    assert "Час пик" in client.get("/rules/rush-hour/", headers=russian).text
    assert client.get("/language/en/", {"next": "/live/"}).url == "/live/"
    assert "Rush Hour" in client.get("/rules/rush-hour/", headers=russian).text
    assert client.get("/language/ru/", {"next": "//elsewhere.example/"}).url == "/"
    assert "Лабиринт" in client.get("/rules/maze/").text
    assert client.get("/language/xx/").status_code == 404
