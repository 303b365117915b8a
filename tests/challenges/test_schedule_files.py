"""Schedules as calendars and spreadsheet programs save them."""

from datetime import date, time, timedelta
from pathlib import Path
from zipfile import ZIP_BZIP2

import pytest
from django.utils import timezone

from games.challenges.schedules import importing
from games.challenges.schedules.dates import Order
from games.lib.errors import InvalidError
from tests.support.schedules import edited, xlsx

pytestmark = pytest.mark.django_db

FILES = Path(__file__).parent / "files"
DAY = date(2087, 3, 7)
HEADER = ["Date", "Start", "End", "Game", "Title"]
ROW = [DAY, time(18), time(20), "Maze", "Cup"]
CUP = "maze 07 18:00 07 20:00 Cup"
PLAIN = xlsx(HEADER, ROW)


def preview(data, order=Order.UNKNOWN):
    return importing.preview(data.encode() if isinstance(data, str) else data, order)


def read(data, order=Order.UNKNOWN):
    """Each row's game, opening and closing (as day and time), title and options."""
    plan = preview(data, order)
    assert [fault for fault in plan.faults if "has passed" not in fault] == []
    lines = []
    for challenge in (step.challenge for step in plan.steps):
        moments = map(timezone.localtime, (challenge.opens_at, challenge.closes_at))
        options = (name for name, _ in challenge.options)
        words = [challenge.game, *(f"{each:%d %H:%M}" for each in moments), challenge.title]
        lines.append(" ".join(filter(None, [*words, *options])))
    return lines


SAVED = {
    "schedule-merged.xlsx": [
        "maze 07 18:00 07 20:00 undo off",
        "rush-hour 07 18:00 07 20:00 undo off",
    ],
    "schedule-overnight.csv": [
        "maze 07 22:00 08 00:00 Until midnight",
        "maze 08 22:00 09 01:00 Night owls",
    ],
    "schedule-start-end-time.csv": ["maze 07 18:00 07 20:00 Evening cup"],
    "schedule-unticked-boxes.csv": ["maze 07 00:00 08 00:00 Spring cup golf"],
    "schedule-libreoffice.xlsx": [
        "maze 07 18:30 08 00:00 Кубок весны unlisted",
        "rush-hour 07 18:30 08 00:00 Финал unlisted",
    ],
}


@pytest.mark.parametrize("name", SAVED)
def test_saved_files(name):
    assert read((FILES / name).read_bytes()) == SAVED[name]


def test_outlooks_export_names_the_game_in_the_subject():
    text = (
        '"Subject","Start Date","Start Time","End Date","End Time","All day event",'
        '"Reminder on/off","Reminder Date","Reminder Time","Description","Private"\r\n'
        '"Maze: final","3/7/2087","10:00:00 PM","3/9/2087","1:00:00 AM","False",'
        '"True","3/7/2087","9:45:00 PM","Room 4,\r\nupstairs","True"\r\n'
        '"Rush Hour day","3/8/2087","12:00:00 AM","3/9/2087","12:00:00 AM","True",'
        '"False",,,,"False"\r\n'
    )
    assert read(text, Order.MONTH_FIRST) == [
        "maze 07 22:00 09 01:00 Maze: final unlisted",
        "rush-hour 08 00:00 09 00:00 Rush Hour day",
    ]
    (fault,) = preview(text.replace("Maze:", "The"), Order.MONTH_FIRST).faults
    assert fault == "Row 2: Subject “The final”: Name one game here, or add a column “game”."


SAME_CUP = {
    "Russian Outlook": '"Тема","Дата начала","Время начала","Дата завершения","Время завершения",'
    '"Игра"\r"Cup","7.3.2087","18:00:00","7.3.2087","20:00:00","Лабиринт"\r'.encode("cp1251"),
    "a date under Start and End": "Start,Start time,End,End time,Game,Title\n"
    "2087-03-07,18:00,2087-03-07,20:00,maze,Cup",
    "a title and a subject": "Subject,Date,Time,End,Game,Title\nMaths,2087-03-07,18,20,maze,Cup",
    "wrapped headings": 'Date,"Start\ntime","End\ntime",Game,Title\n2087-03-07,18,20,maze,Cup',
    "numbered empty rows": "№,Date,Time,End,Game,Title\n1,2087-03-07,18,20,maze,Cup\n2,,,,,\n",
    "an escape in CSV": "Date,Time,End,Game,Title\n2087-03-07,18,20,maze,Cup_x000D_",
    "pasted from a chat": "```csv\nDate,Time,End,Game,Title\n2087-03-07,18,20,Maze.,Cup\n```\n",
    "escapes": xlsx(HEADER, [*ROW[:3], "Maze_x000D_\n", "C_x0075_p_x000D_\n_x0000_"]),
    "boxes to the last row": xlsx([*HEADER, "Golf"], ROW, *[[*[None] * 5, False]] * 998),
    "a merged title, and a caption": xlsx(
        ["Spring"], HEADER, ["Week 1"], ROW, merged=["A1:E1", "A3:E3"]
    ),
    "rows of double height": xlsx(
        HEADER,
        [],
        ROW,
        merged=[f"{each}{top}:{each}{top + 1}" for each in "ABCDE" for top in (1, 3)],
    ),
    "a column of double width": xlsx(HEADER, ROW, merged=["E1:F1", "E2:F2"]),
    "two tiers of headings": xlsx(
        ["Date", "Time", None, "Game", "Title"],
        [None, "Start", "End"],
        ROW,
        merged=["A1:A2", "B1:C1", "D1:D2", "E1:E2"],
    ),
    "a merge to the sheet's end": edited(
        PLAIN,
        ("</sheetData>", '</sheetData><mergeCells><mergeCell ref="E2:XFD1048576"/></mergeCells>'),
    ),
    "a sheet's last row and column": edited(
        PLAIN, ("</sheetData>", '<row r="1048576"><c r="XFD1048576" s="1"/></row></sheetData>')
    ),
    "dates from 1904": edited(
        PLAIN,
        ("<workbookPr ", '<workbookPr date1904="1" '),
        (f">{(DAY - date(1899, 12, 30)).days}<", f">{(DAY - date(1904, 1, 1)).days}<"),
    ),
    "dates in ISO form": edited(
        PLAIN, (f't="n"><v>{(DAY - date(1899, 12, 30)).days}<', f't="d"><v>{DAY}<')
    ),
}


@pytest.mark.parametrize("name", SAME_CUP)
def test_other_ways_to_save_one_row(name):
    assert read(SAME_CUP[name]) == [CUP]


@pytest.mark.parametrize(
    ("start", "end", "times"),
    [
        ("18", "20", "07 18:00 07 20:00"),
        ("18.30", "20.45", "07 18:30 07 20:45"),
        ("18,3", "23 ч", "07 18:30 07 23:00"),
        ("12.03", "20.00", "07 12:03 07 20:00"),
        ("6.30 pm", "12:00 AM", "07 18:30 08 00:00"),
        ("0.75", "0.833333333333333", "07 18:00 07 20:00"),
        ("22:00", "24:00:00", "07 22:00 08 00:00"),
        ("22:00", "25:30", "07 22:00 08 01:30"),
        ("22:00", "0.30", "07 22:00 08 00:30"),
        ("24:00", "2", "08 00:00 08 02:00"),
        ("", "0:00", "07 00:00 08 00:00"),
        (18, 24, "07 18:00 08 00:00"),
        (18.3, 20.3, "07 18:30 07 20:30"),
        (time(22), timedelta(days=1), "07 22:00 08 00:00"),
        (time(22), time(0), "07 22:00 08 00:00"),
    ],
)
def test_times_as_people_type_them(start, end, times):
    assert read(xlsx(HEADER, [DAY, start, end, "Maze"])) == [f"maze {times}"]


def test_times_as_excel_formats_them():
    data = xlsx(HEADER, [DAY, 18.5, 1, "Maze"], formats=[("B2", "0.00"), ("C2", "h:mm")])
    assert read(data) == ["maze 07 18:50 08 00:00"]


@pytest.mark.parametrize(
    ("start", "end", "complaint"),
    [
        ("10:00", "12.03", "End “12.03”: That may be 12:03 or 12 March"),
        ("10:00", 12.03, "That may be 12:03 or 12 March"),
        ("10:00", 12.1, "That may be 12:10 or 12 October"),
        (18.5, None, "That may be 18:50 or a decimal"),
        ("10:00", "25.03", "Write a time as 18:30, or a whole date"),
        ("18.75", None, "Write a time as 18:30"),
        ("18:00–20:00", None, "columns of their own"),
        ("18:00-20:00", None, "columns of their own"),
        ("2087-03-08 10:00", None, "not on the day"),
    ],
)
def test_a_doubtful_time_is_refused_with_the_reason(start, end, complaint):
    (fault,) = preview(xlsx(HEADER, [DAY, start, end, "Maze"])).faults
    assert complaint in fault


def test_a_column_that_can_only_hold_times_is_not_ambiguous():
    assert read("Date,End time,Game\n2087-03-07,12.03,maze") == ["maze 07 00:00 07 12:03"]


def test_an_end_that_may_lack_its_pm_is_pointed_out():
    plan = preview("Date,Start,End,Game\n2087-03-07,6 PM,8,maze\n2087-03-09,22:00,1:00,maze")
    assert [step.warnings for step in plan.steps] == [
        ["Its end is taken to be on the next day."],
        [],
    ]


@pytest.mark.parametrize(
    ("zone", "row", "times"),
    [
        ("America/Santiago", "2027-09-05,18:00,20:00", "05 18:00 05 20:00"),
        ("America/Santiago", "2027-09-05,,", "05 01:00 06 01:00"),
        ("America/Santiago", "2027-09-04,22:00,24:00", "04 22:00 05 01:00"),
        ("America/Santiago", "2027-09-04,,2027-09-04", "04 00:00 05 01:00"),
        ("America/Santiago", "2027-09-05,22:00,0:30", "05 22:00 06 00:30"),
        ("America/Havana", "2027-11-07,18:00,20:00", "07 18:00 07 20:00"),
        ("Europe/Berlin", "2027-03-27,22:00,4:00", "27 22:00 28 04:00"),
        ("Europe/Berlin", "2027-03-28,1:30,3:15", "28 01:30 28 03:15"),
    ],
)
def test_days_on_which_summer_time_begins_or_ends(settings, zone, row, times):
    settings.TIME_ZONE = zone
    assert read(f"Date,Start,End,Game\n{row},maze") == [f"maze {times}"]


def test_a_time_that_summer_time_skips_is_refused(settings):
    settings.TIME_ZONE = "America/Santiago"
    (fault,) = preview("Date,Start,Game\n2027-09-05,0:30,maze").faults
    assert "may not exist" in fault


def test_what_is_hidden_is_named():
    data = xlsx(HEADER, [*ROW[:4], "Cancelled"], ROW, hidden=[2, "B"])
    assert read(data) == [CUP]
    assert preview(data).notes == [
        "These columns are hidden, but are read: Start.",
        "These rows are hidden, so they are left out: 2.",
    ]
    with pytest.raises(InvalidError, match=r"nothing below the headings.*hidden"):
        preview(xlsx(HEADER, ROW, hidden=[2]))


def test_values_under_the_second_half_of_a_merged_heading_are_not_dropped():
    with pytest.raises(InvalidError, match="keep only one: Date, Date"):
        preview(xlsx(["Date", None, "Game"], [DAY, time(18), "Maze"], merged=["A1:B1"]))


def with_rows(xml, *changes, **options):
    return edited(PLAIN, ("</sheetData>", f"{xml}</sheetData>"), *changes, **options)


def with_string(text, times):
    link = '<Relationship Id="s" Type="/sharedStrings" Target="strings.xml"/></Relationships>'
    return with_rows(
        '<row><c t="s"><v>0</v></c></row>' * times,
        ("</Relationships>", link),
        added=[("xl/strings.xml", f"<sst><si><t>{text}</t></si></sst>")],
    )


def with_merges(*ranges):
    merges = "".join(map('<mergeCell ref="{}"/>'.format, ranges))
    return edited(PLAIN, ("</sheetData>", f"</sheetData><mergeCells>{merges}</mergeCells>"))


COSTLY = {
    "a far row": (lambda: with_rows('<row r="2000000000"/>'), "past the end"),
    "a far cell": (lambda: with_rows('<row><c r="A2000000000"/></row>'), "past the end"),
    "a far column": (lambda: with_rows('<row><c r="ZZZ3"/></row>'), "past the end"),
    "a far merge": (lambda: with_merges("A3:B2000000000"), "past the end"),
    "overlapping merges": (lambda: with_merges(*["A2:XFD1048576"] * 999), "cannot be read"),
    "many cells": (lambda: with_rows(f"<row>{'<c/>' * 10_000}</row>" * 30), "too much"),
    "much padding": (lambda: with_rows(" " * 5_000_000), "too much"),
    "a long string": (lambda: with_string("x" * 40_000, 1), "too much"),
    "a string used often": (lambda: with_string("x" * 30_000, 100), "too much"),
    "a long string merged far": (
        lambda: xlsx(HEADER, [*ROW[:4], "x" * 30_000], *[ROW] * 40, merged=["E2:E42"]),
        "too much",
    ),
    "a sheet listed often": (
        lambda: edited(PLAIN, ("</sheets>", '<sheet name="a" id="rId1"/>' * 999 + "</sheets>")),
        "too much",
    ),
    "entities": (
        lambda: edited(PLAIN, ("<worksheet", '<!DOCTYPE w [<!ENTITY a "a">]><worksheet')),
        "cannot be read",
    ),
    "bzip2": (lambda: edited(PLAIN, compression=ZIP_BZIP2), "cannot be read"),
    "a calendar": (lambda: b"BEGIN:VCALENDAR\r\nVERSION:2.0\r\n", "iCalendar"),
}


@pytest.mark.parametrize("name", COSTLY)
def test_a_file_that_is_costly_or_of_another_kind_is_refused(name):
    make, complaint = COSTLY[name]
    with pytest.raises(InvalidError, match=complaint):
        preview(make())
