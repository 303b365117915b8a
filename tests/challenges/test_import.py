from datetime import UTC, date, datetime, time, timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile

from games.challenges import dailies
from games.challenges.schedules import importing, sheets
from games.challenges.schedules.dates import Order, read_datetime
from games.engine import GAMES
from games.lib.errors import ConflictError, InvalidError
from games.models import Challenge
from tests.support.data import attempt_by, make_challenge
from tests.support.layouts import russian, spell
from tests.support.schedules import xlsx

pytestmark = pytest.mark.django_db

CSV = "date,game,title,seed\n2087-04-03,maze,Кубок весны,007\n2087-04-04 18:30,rush-hour,,\n"
EXPECTED = [
    ("maze", "Кубок весны", datetime(2087, 4, 3, tzinfo=UTC), "007"),
    ("rush-hour", "", datetime(2087, 4, 4, 18, 30, tzinfo=UTC), None),
]


def run(data, order=Order.UNKNOWN):
    plan = importing.preview(data.encode() if isinstance(data, str) else data, order)
    importing.apply(plan, None)
    return plan


def stored():
    return [
        (each.game, each.title, each.opens_at, each.seed if len(each.seed) < 32 else None)
        for each in Challenge.objects.order_by("opens_at")
    ]


APRIL = datetime(2087, 4, 4, 18, 30)  # noqa: DTZ001
HEADER = ["Date", "Game", "Title", "Seed"]
FILES = {
    "plain": CSV,
    "semicolons in Windows-1251": CSV.replace(",", ";").replace("\n", "\r\n").encode("cp1251"),
    "Excel's Unicode text": CSV.replace(",", "\t").encode("utf-16"),
    "a byte-order mark and sep=": ("sep=|\n" + CSV.replace(",", "|")).encode("utf-8-sig"),
    "an old Mac's": CSV.replace("\n", "\r"),
    "a title and empty rows": 'The "spring", season\n,,,\n' + CSV.replace("\n", "\n,,,\n\n"),
    "capitals and spaces": CSV.replace("date,game", " DATE , Game").replace(
        ",rush-hour", ", Rush Hour "
    ),
    "a quoted seed": CSV.replace("007", '"=""007"""'),
    "an apostrophe before the seed": CSV.replace("007", "'007"),
    "Russian": "Игра;Дата;Код раскладки;Название\nЛабиринт;3 апреля 2087 г.;007;Кубок весны\n"
    "час пик;04.04.2087 18:30\n",
    "xlsx with text": xlsx(
        ["Spring"],
        [],
        HEADER,
        [date(2087, 4, 3), "Maze", "Кубок весны", "007"],
        [],
        [APRIL, "Rush Hour"],
    ),
    "xlsx with a row far below": xlsx(
        HEADER, [date(2087, 4, 3), "Maze", "Кубок весны", "007"], *[[]] * 9000, [APRIL, "Rush Hour"]
    ),
    "xlsx with a padded number": xlsx(
        HEADER,
        ["2087-04-03", "maze", "Кубок весны", 7],
        [APRIL, "rush-hour"],
        formats=[("D2", "000")],
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_a_schedule_is_read_as_people_save_it_and_does_nothing_the_second_time(name):
    assert len(run(FILES[name]).needed) == 2
    before = list(Challenge.objects.values())
    assert stored() == EXPECTED
    assert run(FILES[name]).needed == run(CSV).needed == []
    assert list(Challenge.objects.values()) == before


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        *(
            (text, "2027-04-03 00:00")
            for text in (
                *("2027-04-03", "2027/4/3", "2027.04.03", "03.04.2027", "3.4.27", "20270403"),
                *("3 April 2027", "April 3rd, 2027", "03-Apr-27", "Saturday, 3 Apr 2027", "46480"),
                *("3 апр. 2027", "сб, 3 АПРЕЛЯ 2027 года", "2027-04-03T03:00+03:00"),
                *("2027-04-03T00:00:00Z", "2027-04-03 03:00 UTC+3", "03.04.2027 г."),
            )
        ),
        ("13/04/2027", "2027-04-13 00:00"),
        ("4/13/2027 6:05 PM", "2027-04-13 18:05"),
        ("04/04/2027", "2027-04-04 00:00"),
        ("9 мая 2027 в 9:30", "2027-05-09 09:30"),
        ("03.04.2027 18.30", "2027-04-03 18:30"),
        ("2027-04-03T10:00-05:00", "2027-04-03 15:00"),
        ("3 Apr 2027 6pm", "2027-04-03 18:00"),
        ("46480,75", "2027-04-03 18:00"),
    ],
)
def test_a_date_in_any_usual_spelling(text, moment):
    assert f"{read_datetime(text, Order.UNKNOWN):%Y-%m-%d %H:%M}" == moment


@pytest.mark.parametrize(
    "text",
    [
        *("01.03.2027 10:00-12:00", "1-3 March 2027", "1 марта в 18", "01.03.2027 5", "3 2027"),
        *("soon", "April 2027", "3 April", "03/04", "2027", "27-04-03", "2027-02-30", "04.13.2027"),
        *("18:00", "2027-04-03 18:00 CST", "3 4 2027", "1999-01-01", "9" * 50, "2027-13-01"),
    ],
)
def test_what_is_not_a_whole_date_is_refused(text):
    with pytest.raises(ValidationError):
        read_datetime(text, Order.UNKNOWN)


def test_an_ambiguous_date_is_named_even_beside_a_clear_one_until_the_order_is_given():
    text = "date,game\n13/04/2087,maze\n03/04/2087,maze\n"
    (fault,) = importing.preview(text.encode()).faults
    assert fault.startswith("Row 3: date “03/04/2087”: That may be 3 April or 4 March.")
    assert "Row 2" in importing.preview(text.encode(), Order.MONTH_FIRST).faults[0]
    run(text, Order.DAY_FIRST)
    assert [each[2].day for each in stored()] == [3, 13]


def test_times_are_in_the_servers_zone_and_a_bare_close_is_that_days_end(settings):
    settings.TIME_ZONE = "Europe/Moscow"
    run("start;end;game;golf;undo off\n2087-04-03 18:00;05.04.2087;maze;Да;no\n")
    cup = Challenge.objects.get()
    assert f"{cup.opens_at:%d %H} {cup.closes_at:%d %H}" == "03 15 05 21"
    assert (cup.golf, cup.no_undo) == (True, False)


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ("2087-05-01,chess,,", "game “chess”: Write Mini Rush, Mini Maze, .* or Classic Maze"),
        (",maze,,", "date: It must be filled in"),
        ("2020-05-01,maze,,", "has passed"),
        ("2087-04-03,maze,Кубок весны,", "same challenge as row 2"),
        ("2087-05-01,maze,Hello, world,1", "more cells"),
        (f"2087-05-01,maze,{'x' * 101},", "at most 100"),
        ("2087-05-01,maze,,1.23E+11", "taken for a number"),
    ],
)
def test_one_bad_row_stops_it_all(row, complaint):
    with pytest.raises(ConflictError, match=f"Row 4: .*{complaint}"):
        run(CSV + row)
    assert stored() == []


@pytest.mark.parametrize(
    ("seed", "complaint"),
    [(date(2027, 1, 2), "taken for"), (1.5, "taken for"), ("=A1", "formula"), ("#REF!", "formula")],
)
def test_a_seed_that_the_spreadsheet_has_changed_is_refused(seed, complaint):
    with pytest.raises(ConflictError, match=complaint):
        run(xlsx(HEADER, [APRIL, "maze", None, seed]))


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "No row of headings"),
        (b"date,game\n", "nothing below"),
        (b"date,day,game\n1,2,3", "keep only one: date, day"),
        (b'date,game,title\n2087-01-01,maze,"open\n2087-01-02,maze,', "Row 2 has a quotation"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\0\1", "CSV or xlsx"),
        (b"PK\3\4 not a workbook", "CSV or xlsx"),
        (b"date,game\n" + b"2087-01-01,maze\n" * (sheets.MAX_ROWS + 1), "up to 500 rows"),
        (xlsx(HEADER, *[["2087-01-01", "maze"]] * 600), "up to 500 rows"),
        (b"x" * (sheets.MAX_BYTES + 1), "up to 128 KB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_a_file_that_is_no_schedule_is_refused_with_the_reason(data, complaint):
    with pytest.raises(InvalidError, match=complaint):
        run(data)


def test_a_row_replaces_a_future_daily_but_not_todays():
    today = dailies.today()
    for ahead in (0, 1):
        dailies.create("maze", today + timedelta(days=ahead), f"seed {ahead}")
    layout = spell("maze", "9", russian, "", ";")
    rows = [f'{today + timedelta(days=ahead)},maze,daily,"{layout}"\n' for ahead in (0, 1, 30)]
    with pytest.raises(ConflictError, match=r"Row 2: .*under way"):
        run("date,game,kind,layout\n" + "".join(rows))
    plan = run("date,game,kind,layout\n" + "".join(rows[1:]))
    assert plan.steps[1].warnings == ["Row 2 has the same deal."]
    boards = [each.dealt_board for each in Challenge.objects.filter(day__gt=today)]
    assert boards == [GAMES["maze"].deal("9")] * 2


def test_an_edited_row_changes_its_challenge_and_another_title_is_another_challenge():
    run(CSV)
    assert [step.changes for step in run(CSV.replace("007", "008")).steps] == [["deal"], []]
    (other,) = run(CSV.replace("весны", "лета")).needed
    assert "“Кубок весны” opens at the same moment" in other.warnings[-1]
    assert sorted(each[1::2] for each in stored()[:2]) == [
        ("Кубок весны", "008"),
        ("Кубок лета", "007"),
    ]


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("Дата;Время;Игра\n03.04.2087;18.30;maze", "03 18:30 04 18:30"),
        ("Date,Start,End,Game\n2087-04-03,6 PM,24:00,maze", "03 18:00 04 00:00"),
        ("Opens,Closes,Game\n03.04.2087 18:00 МСК,20:00,maze", "03 15:00 03 20:00"),
        (
            xlsx(["Date", "Time", "Game"], [date(2087, 4, 3), time(9, 5), "maze"]),
            "03 09:05 04 09:05",
        ),
    ],
    ids=range(4),
)
def test_times_of_day_in_columns_of_their_own(text, times):
    challenge = run(text).steps[0].challenge
    assert f"{challenge.opens_at:%d %H:%M} {challenge.closes_at:%d %H:%M}" == times


@pytest.mark.parametrize(
    ("old", "new", "slug"),
    [("04-03", "06-03", 0), ("18:30", "19:30", 1), ("04-04", "06-04", 1)],
)
def test_moving_a_row_without_a_slug_warns_of_the_twin(old, new, slug):
    slug = run(CSV).steps[slug].challenge.slug
    (step,) = importing.preview(CSV.replace(old, new).encode()).needed
    assert step.warnings[-1].endswith(f"To move it instead, give this row its slug, {slug}.")


def test_of_several_with_its_title_the_nearest_is_the_twin():
    run("date,game,title,slug\n" + "".join(f"2087-04-0{day},maze,Cup,c{day}\n" for day in "123"))
    (warning,) = importing.preview(b"date,game,title\n2087-04-02 9:00,maze,Cup").warnings
    assert warning.startswith("Row 2: “Cup” also opens on 2 April, 00:00")


def test_a_new_row_beside_the_old_ones_is_no_twin():
    run(CSV)
    for text in (CSV + "2087-04-05,maze,Кубок весны,\n", "date,game\n2087-06-01,rush-hour"):
        assert [step.warnings for step in importing.preview(text.encode()).needed] == [[]]


def test_two_rows_cannot_claim_one_challenge():
    run("date,game,slug\n2087-03-01,maze,a\n")
    with pytest.raises(ConflictError, match="Row 3: It is the same challenge as row 2"):
        run("date,game,slug\n2087-02-09,maze,a\n2087-03-01,maze,\n")


def test_a_title_does_not_take_a_later_rows_slug():
    run("date,game,title,slug\n2087-03-01,maze,Cup,\n2087-03-02,maze,,cup\n")
    assert Challenge.objects.get(slug="cup").opens_at.day == 2


def test_an_edit_after_the_preview_is_not_overwritten():
    run(CSV)
    plan = importing.preview(CSV.replace("007", "008").encode())
    Challenge.objects.get(seed="007").save()
    with pytest.raises(ConflictError, match="changed since the preview"):
        importing.apply(plan, None)


def test_a_start_after_the_preview_stops_it_all():
    cup = make_challenge()
    text = f"date,game,slug,seed\n2087-01-01,maze,new,\n{cup.opens_at.isoformat()},maze,cup,2\n"
    plan = importing.preview(text.encode())
    attempt_by("Ada", cup)
    with pytest.raises(ConflictError, match="changed since the preview"):
        importing.apply(plan, None)
    assert Challenge.objects.get().seed == "1"


def test_the_page_previews_and_then_imports_once(desk, organiser):
    text = CSV.replace("seed", "seed,Prize") + ",,,,\n" * 25_000
    assert 120 * 1024 < len(text.encode()) <= sheets.MAX_BYTES
    page = desk.post("/admin/desk/import/", {"file": SimpleUploadedFile("a.csv", text.encode())})
    for shown in ("ignored: Prize", "<code>007</code>", "guessable"):
        assert shown in page.text
    assert stored() == []
    form = {"content": page.context["content"], "outline": page.context["plan"].outline}
    assert "changed since" in desk.post("/admin/desk/import/", {**form, "outline": "other"}).text
    for count in (2, 0):
        assert f"imported: {count}." in desk.post("/admin/desk/import/", form, follow=True).text
    assert stored() == EXPECTED
    assert (organiser.sightings.get().challenge.seed, LogEntry.objects.count()) == ("007", 2)
