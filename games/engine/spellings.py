"""The ways in which people write one card, or a gap."""

import unicodedata

from .cards import GAP, RANKS, SUITS, Card

_SIGNS = dict(zip("♠♥♦♣♤♡♢♧❤", "SHDCSHDCH", strict=True))
_NUMBERS = {**{rank: rank for rank in "23456789"}, "10": "T"}
_LATIN = _NUMBERS | {rank: rank for rank in RANKS}
# The Russian ace looks like the Latin ten, so no spelling mixes the two alphabets.
_RUSSIAN = _NUMBERS | dict(zip("ТВДК", "AJQK", strict=True))
_RUSSIAN_SUITS = dict(zip("ПЧБК", SUITS, strict=True))
_UNSEEN = dict.fromkeys([0xFE0E, 0xFE0F, 0xFEFF, 0x00AD, *range(0x200B, 0x2010), 0x2060])

_SPELLINGS: dict[str, Card] = {
    **dict.fromkeys([GAP, ".", "_", "__", "-", "–", "—"], GAP),  # Editors turn -- into a dash.
    **{written + suit: rank + suit for written, rank in _LATIN.items() for suit in SUITS},
    **{
        word: rank + suit
        for ranks, suits in ((_LATIN | _RUSSIAN, _SIGNS), (_RUSSIAN, _RUSSIAN_SUITS))
        for written, rank in ranks.items()
        for sign, suit in suits.items()
        for word in (sign + written, written + sign)
    },
}


def plain(text: str) -> str:
    """The text without emoji selectors, unseen marks and unusual kinds of space."""
    return unicodedata.normalize("NFKC", text.translate(_UNSEEN))


def card_of(word: str) -> Card | None:
    """The card or the gap that a plain word stands for."""
    return _SPELLINGS.get(word.upper())


def is_lookalike(word: str) -> bool:
    """Whether it would be a card if a letter were its twin from the other alphabet."""
    twins = ("KBTACH", "КВТАСН")
    return any(card_of(word.upper().translate(str.maketrans(*way))) for way in (twins, twins[::-1]))
