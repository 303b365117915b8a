"""A tournament from a schedule's spreadsheet."""

from datetime import UTC, datetime
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.lib.errors import InvalidError
from games.models import Tournament
from games.tournaments import schedules
from games.tournaments.plans import RoundPlan, StagePlan

SEASON = (Path(__file__).parent / "files" / "season.csv").read_bytes()
IN_RUSSIAN = """Осенний кубок;;;;;;;
Дата;Время;Игра;Закрытие;Зачёт;Вживую;Минуты;Проходят;Лучшие
01.05.2087;19:00;Лабиринт;;по времени;да;10,0;;
13.04.2087;18:00;лабиринт;20.04.2087 18:00;ходы;;;;1
20.04.2087;18:00;Час пик;;время;нет;;8,00E+00;
""".encode("cp1251")


def moment(month, day, hour):
    return datetime(2087, month, day, hour, tzinfo=UTC)


@pytest.mark.parametrize("content", [SEASON, IN_RUSSIAN], ids=["English", "Russian"])
def test_each_row_is_a_round_and_a_cut_ends_a_stage(content):
    league = [
        RoundPlan("maze", "moves", False, moment(4, 13, 18), moment(4, 20, 18)),
        RoundPlan("rush-hour", "time", False, moment(4, 20, 18), moment(4, 21, 18)),
    ]
    final = RoundPlan("maze", "time", True, moment(5, 1, 19), None, 600)
    expected = [StagePlan(league, best=1, advance=8), StagePlan([final])]
    assert schedules.read(content, "moves") == schedules.Schedule(expected)


@pytest.mark.parametrize(
    ("columns", "cells", "message"),
    [
        ("Board", "luck", "Row 2: Board “luck”: Write moves or time."),
        ("Advance", "1.000", "Row 2: Advance “1.000”: Write a whole number."),
        ("Advance", "0", "Row 2: Round 1: The cut after it would let nobody through."),
        ("Closes", "2087-04-12", "Row 2: Round 1: It must close after it opens."),
        ("Seed", "abc", "Row 2: A round gets a deal that nobody has seen."),
        ("Golf", "yes", "Row 2: A round has none of a challenge's options."),
        ("Minutes", "5", "Row 2: Round 1: Only a live round has a time limit."),
    ],
)
def test_a_fault_names_its_row(columns, cells, message):
    content = f"Date,Game,{columns}\n2087-04-13 18:00,maze,{cells}\n2087-05-01,maze,\n"
    with pytest.raises(InvalidError) as refusal:
        schedules.read(content.encode(), "moves")
    assert refusal.value.message.startswith(message)


def test_the_form_takes_a_file_and_says_what_it_left_out(desk):
    def send(content):
        fields = {"kind": "sheet", "title": "Cup", "by": "time", "zone": "Asia/Tokyo"}
        file = SimpleUploadedFile("cup.csv", content)
        return desk.post("/tournaments/new/", {**fields, "file": file}, follow=True).text

    assert "Row 2: Date “03/04/2087”" in send(b"Date,Game\n03/04/2087,maze")
    assert "ignored: Title." in send(b"Date,Game,Title\n2087-04-13 18:00,maze,Opening night")
    first = Tournament.objects.get().rounds.get()
    assert (first.by, first.opens_at) == ("time", moment(4, 13, 9))
