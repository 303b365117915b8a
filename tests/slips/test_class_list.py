"""Lists of names, as teachers paste them."""

import pytest

from games.lib.errors import InvalidError
from games.slips import class_list

NAMES = ["Anna Lee", "Sean O'Neil", "Пётр Ким"]


@pytest.mark.parametrize(
    ("text", "needs_checking"),
    [
        ("\ufeffAnna  Lee \r\n\r\n\tSean\xa0O'Neil\rПе\u0308тр Ким\u200b\n", False),
        ("1. Anna Lee\n2) Sean O'Neil\n3 Пётр Ким", True),
        ("• Anna Lee\n- Sean O'Neil\n\uf0b7\tПётр Ким", True),
        ("Anna Lee, Sean O'Neil, Пётр Ким", True),
        ('"Anna Lee"\n"Sean O\'Neil"\n"Пётр Ким"', True),
        ("1\tAnna\tLee\ta@example.org\n2\tSean\tO'Neil\t1.2.2015\n3\tПётр\tКим\t", True),
        ("Class 7B\n\nName:\nAnna Lee\nSean O'Neil\nПётр Ким", True),
        ("№;Имя;Фамилия;Класс\n1;Anna;Lee;7Б\n2;Sean;O'Neil;7Б\n3;Пётр;Ким;7Б\n;;;", True),
        ('Name;Form\n"Anna\nLee";7B\nSean\tO\'Neil;7B\nПётр Ким;7B', True),
        ('Form,Full name\n7B,"Anna, Lee"\n7B,Sean O\'Neil\n7B,Пётр Ким', True),
    ],
)
def test_the_names_are_found_and_anything_but_a_plain_list_is_checked_first(text, needs_checking):
    assert class_list.read(text) == NAMES
    assert class_list.is_plain(text, NAMES) != needs_checking


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n1.\n", "no name"),
        ("Anna\n\n" + "Long" * 8, "Line 3, “LongLong"),
        ("Anna\nBo\0b", "Line 2"),
        ("Anna\nDeleted player", "Line 2"),
        ("Anna\n" * 257, "at most 256"),
        ("x" * 60_000, "at most 256"),
    ],
    ids=range(6),
)
def test_a_list_that_cannot_be_used_is_refused_with_the_cause(text, message):
    with pytest.raises(InvalidError, match=message):
        class_list.read(text)
