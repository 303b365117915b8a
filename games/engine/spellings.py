"""The ways in which people write one card, or a gap."""

import re
import unicodedata

from .cards import GAP, RANKS, SUITS, Card

WORD = re.compile(r"[^\s,;|\"']+")
_SIGNS = dict(zip("♠♥♦♣♤♡♢♧❤", "SHDCSHDCH", strict=True))
_NUMBERS = {**{rank: rank for rank in "23456789"}, "10": "T"}
_LATIN = _NUMBERS | {rank: rank for rank in RANKS} | {"X": "T"}
_LATIN_SUITS = {suit: suit for suit in SUITS}
# The Russian ace looks like the Latin ten, so no spelling mixes the two alphabets.
_RUSSIAN = _NUMBERS | dict(zip("ТВДК", "AJQK", strict=True))
_RUSSIAN_SUITS = dict(zip("ПЧБК", SUITS, strict=True))
_INVISIBLE = dict.fromkeys([0xFE0E, 0xFE0F, 0xFEFF, 0x00AD, *range(0x200B, 0x2010), 0x2060])

_SPELLINGS: dict[str, Card] = {
    **dict.fromkeys([GAP, ".", "_", "__", "-", "–", "—"], GAP),  # Editors turn -- into a dash.
    **dict.fromkeys(["NULL", "NONE"], GAP),  # Programs print an empty place so.
    **{
        word: rank + suit
        for ranks, suits in (
            (_LATIN, _LATIN_SUITS),
            (_RUSSIAN, _RUSSIAN_SUITS),
            (_LATIN | _RUSSIAN, _SIGNS),
        )
        for written, rank in ranks.items()
        for sign, suit in suits.items()
        for word in (sign + written, written + sign)
    },
}


def plain(text: str) -> str:
    """Return the text without emoji selectors, invisible characters or unusual kinds of space."""
    return unicodedata.normalize("NFKC", text.translate(_INVISIBLE))


def card_of(word: str) -> Card | None:
    """Return the card or gap that a word stands for, if any.

    Pass the word through `plain` first.
    """
    return _SPELLINGS.get(word.upper())


def is_lookalike(word: str) -> bool:
    """Whether the word would be a card if look-alike Latin and Cyrillic letters were swapped."""
    lookalikes = ("KBTACHX", "КВТАСНХ")
    return any(
        card_of(word.upper().translate(str.maketrans(*way)))
        for way in (lookalikes, lookalikes[::-1])
    )
