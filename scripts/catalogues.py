"""Extracts the translatable messages, then updates and compiles the catalogues, without gettext."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile
from django.utils.translation import template

ROOT = Path(__file__).resolve().parents[1]
LOCALES = ROOT / "games" / "locale"
SOURCES = {
    "django": ["config/**/*.py", "games/**/*.py", "leaderboard/**/*.py", "templates/**/*.html"],
    "djangojs": ["static/js/**/*.js"],
}
_KEYWORDS = {
    **extract.DEFAULT_KEYWORDS,
    **dict.fromkeys(["gettext_lazy", "gettext_noop"]),
    "pgettext_lazy": extract.DEFAULT_KEYWORDS["pgettext"],
}


def messages_in_use(domain: str) -> Catalog:
    found = Catalog(project="SameDeal", domain=domain)
    for path in sorted(path for pattern in SOURCES[domain] for path in ROOT.glob(pattern)):
        text = path.read_text(encoding="utf-8")
        # As `makemessages` does, turn the template into Python-like code.
        if path.suffix == ".html":
            text = "\n".join(line.strip() for line in template.templatize(text).splitlines())
        language = "javascript" if path.suffix == ".js" else "python"
        source, options = BytesIO(text.encode()), {"parse_template_string": True}
        for _, message, _, context in extract.extract(language, source, _KEYWORDS, (), options):
            found.add(message, locations=[(str(path.relative_to(ROOT)), 0)], context=context)
    return found


def catalogues() -> Iterator[tuple[Path, Catalog]]:
    for path in sorted(LOCALES.glob("*/LC_MESSAGES/*.po")):
        with path.open("rb") as file:
            yield path, pofile.read_po(file, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    file = BytesIO()
    mofile.write_mo(file, catalogue)
    return file.getvalue()


def main() -> None:
    for path, catalogue in catalogues():
        catalogue.update(messages_in_use(path.stem), True, update_creation_date=False)
        with path.open("wb") as file:
            pofile.write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    for path, catalogue in catalogues():
        path.with_suffix(".mo").write_bytes(compiled(catalogue))
        missing = sum(not each.string or not all(each.string) for each in catalogue if each.id)
        print(f"{path.relative_to(ROOT)}: {len(catalogue)} messages, {missing} to translate")


if __name__ == "__main__":
    main()
