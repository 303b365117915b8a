"""Finding the static files that some pages need."""

import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import urljoin

from django.conf import settings

_RELATIVE_PATH = re.compile(r"""["'(](\.\.?/[\w./-]+\.\w+)["')]""")


def needed_by(pages: Iterable[str]) -> list[str]:
    """The URLs of the files that the pages name, and of those that the files name in turn."""
    in_page = re.compile(rf'(?:href|src)="({re.escape(settings.STATIC_URL)}[^"]+)"')
    waiting = [url for page in pages for url in in_page.findall(page)]
    found: set[str] = set()
    while waiting:
        if (url := waiting.pop()) in found:
            continue
        found.add(url)
        path = path_of(url.removeprefix(settings.STATIC_URL))
        # A view makes the scripts' translations, so they have no file.
        if path.suffix in (".js", ".css") and path.is_file():
            names = _RELATIVE_PATH.findall(path.read_text("utf-8"))
            waiting += [urljoin(url, name) for name in names]
    return sorted(found)


def path_of(name: str) -> Path:
    return Path(settings.ASSETS_DIR, "static", name)
