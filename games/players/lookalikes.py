"""Telling whether two names look alike, by the "skeletons" of Unicode Technical Standard #39."""

import unicodedata
from functools import lru_cache

import regex

_IGNORABLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
# Unicode counts these as symbols or letters, but they are drawn as empty space.
_BLANK = regex.compile("[\u2800\ufffc\U00013441\U00013442\U0001d159]")


def visible(text: str) -> str:
    """The text without the characters that draw nothing."""
    return " ".join(_BLANK.sub(" ", _IGNORABLE.sub("", text)).split())


def caseless(text: str) -> str:
    """The visible text without its letter case. The Turkish dotted and dotless I count as one."""
    folded = unicodedata.normalize("NFKD", visible(text)).casefold()
    return unicodedata.normalize("NFD", folded.replace("ı", "i").replace("i\u0307", "i"))


def skeleton(text: str) -> str:
    """Texts that look alike have one skeleton, such as "Bill" and "BiII"."""
    letters = unicodedata.normalize("NFKD", visible(text))
    return unicodedata.normalize("NFD", "".join(map(_prototype, letters)))


def caseless_skeleton(text: str) -> str:
    """Texts that look alike in lower case have one, such as "Robin" and "R0BIN"."""
    return caseless(skeleton(caseless(text)))


def look_alike(one: str, other: str) -> bool:
    return skeleton(one) == skeleton(other) or caseless_skeleton(one) == caseless_skeleton(other)


@lru_cache(maxsize=4096)
def _prototype(char: str) -> str:
    """The text that stands for this character and for all that look like it."""
    # The table takes a while to load, and most commands never need it.
    from confusable_homoglyphs.confusables import confusables_data as table

    # The library links each look-alike to its prototype and back, so the prototype has the most
    # links. It puts direction marks around the characters that are written from right to left.
    listed = char if char in table else f"\u200e{char}\u200e"
    group: list[str] = [listed, *(each["c"] for each in table.get(listed, ()))]
    prototype = min(group, key=lambda each: (-len(table.get(each, ())), -len(visible(each)), each))
    # Unicode reads "m" as "rn", but Amie and Arnie are both real names.
    return prototype.replace("\u200e", "").replace("rn", "m")
