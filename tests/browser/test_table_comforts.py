"""Shortcuts, redo and restart, themes, and what the table does to mark an occasion."""

import itertools
import math
import re

import pytest
from playwright.sync_api import expect

from games.engine import GAMES, Position, format_board, parse_action
from games.learning.guides import guide_to
from tests.browser.steps import button, card, cards, deal, make_clicks_instant, place, play, resign
from tests.vectors import MAZE_EXAMPLE, SOLUTIONS

MAZE = SOLUTIONS["maze", "4"]
# Machado, Oliveira and Fernandes (2009) give these matrices for linear RGB.
VISIONS = {
    "usual": [(1, 0, 0), (0, 1, 0), (0, 0, 1)],
    "protanopia": [(0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)],
    "deuteranopia": [(0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)],
    "tritanopia": [(1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)],
}
TO_XYZ = [(0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873)]
# This counts the animations and the sounds that start, and holds each animation at its start.
COUNT_EFFECTS = """
    localStorage.setItem("sound", "true");
    window.effects = { animations: 0, sounds: 0 };
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...options) {
        effects.animations++;
        const animation = animate.apply(this, options);
        animation.pause();
        return animation;
    };
    for (const { prototype } of [OscillatorNode, AudioBufferSourceNode]) {
        prototype.start = () => effects.sounds++;
        prototype.stop = () => {};
    }"""


def practice(visitor, game, seed, **options):
    page = visitor(f"/practice/?game={game}", **options)
    deal(page, seed)
    cards(page)
    return page


def choose(page, label):
    button(page, "Settings and keys").click()
    page.get_by_label(label).check()
    button(page, "Close").click()


def restart(page):
    button(page, "Restart").click()
    button(page, "Yes, restart").dblclick()
    expect(page.locator("#moves")).to_have_text("0")
    expect(page.locator("#result")).to_be_hidden()


def test_ctrl_z_undoes_and_redo_lasts_until_another_move(visitor):
    page = practice(visitor, "maze", "4")
    expect(button(page, "Redo")).to_be_disabled()
    play(page, MAZE[:2])
    after_two = cards(page)
    for keys, moves in [("Z", "1"), ("Z", "0"), ("Shift+Z", "1"), ("Y", "2")]:
        page.keyboard.press(f"Control+{keys}")
        expect(page.locator("#moves")).to_have_text(moves)
    assert cards(page) == after_two

    play(page, ["undo", "undo", "redo"])
    expect(button(page, "Redo")).to_be_enabled()
    after_one = Position.start(GAMES["maze"], "4").apply(parse_action(MAZE[0]))
    play(page, [next(str(move) for move in after_one.legal_moves() if str(move) != MAZE[1])])
    expect(button(page, "Redo")).to_be_disabled()


def test_restart_deals_the_same_cards_after_a_redeal_and_in_the_example(visitor):
    page = practice(visitor, "addiction", "1")
    button(page, "Redeal (3 left)").click()
    button(page, "Yes, redeal").click()
    restart(page)
    assert cards(page) == format_board(GAMES["addiction"].deal("1"))
    expect(button(page, "Redeal (3 left)")).to_be_enabled()

    page.goto("/practice/?game=maze")
    button(page, "Example").click()
    expect(page.locator("#origin")).to_contain_text("teaching deal")
    play(page, MAZE_EXAMPLE["opening"][:1])
    restart(page)
    assert cards(page) == MAZE_EXAMPLE["board"]


def test_an_unranked_game_of_a_challenge_is_restarted_once(site, visitor):
    site.create_challenge("cup", "maze", "2")
    page = visitor("/challenges/cup/")
    button(page, "Play").click()
    dealt = cards(page)
    resign(page)
    page.goto("/challenges/cup/")
    button(page, "Play unranked").click()
    play(page, SOLUTIONS["maze", "2"][:1])
    restart(page)
    assert cards(page) == dealt
    games = site.sql(
        "SELECT ranked, status FROM games_attempt WHERE seed = '2' ORDER BY started_at"
    )
    assert games == [(True, "resigned"), (False, "resigned"), (False, "playing")]


def test_one_tap_fills_a_gap_that_one_card_fits_if_the_player_wishes(visitor):
    page = practice(visitor, "rush-hour", "24")
    moves = Position.start(GAMES["rush-hour"], "24").legal_moves()
    move = next(each for each in moves if not each.card.startswith("2"))
    place(page, move.to).click()
    expect(place(page, move.to)).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")
    choose(page, "One tap fills a gap")
    make_clicks_instant(page)
    place(page, move.to).dblclick()
    expect(place(page, move.to)).to_have_attribute("data-card", move.card)
    expect(page.locator("#moves")).to_have_text("1")

    page.goto("/lesson/rush-hour/")
    place(page, 13).click()  # Any two fits here.
    expect(place(page, 13)).to_have_attribute("aria-pressed", "true")


def test_typing_a_card_finds_it_and_only_the_keyboard_shows_the_focus(visitor):
    page = practice(visitor, "rush-hour", "24")
    expect(place(page, 0)).to_be_focused()
    expect(place(page, 0)).to_have_css("outline-style", "none")
    page.keyboard.type("7")
    assert sorted(cards(page, ".found").split()) == ["7C", "7D", "7H", "7S"]
    page.keyboard.type("h")
    expect(card(page, "7H")).to_have_css("outline-style", "solid")
    expect(button(page, "Hint")).to_have_attribute("aria-pressed", "false")
    page.keyboard.type("10c")
    expect(card(page, "TC")).to_be_focused()
    for key in "дб":
        page.locator("body").dispatch_event("keydown", {"key": key})
    assert cards(page, ".found") == "QD"
    card(page, "KS").click()
    expect(page.locator(".found")).to_have_count(0)
    expect(card(page, "KS")).to_have_css("outline-style", "none")


def as_seen(colour, vision):
    """A CSS colour in CIELAB, as someone with this vision sees it."""

    def times(matrix, vector):
        return [max(0, sum(a * b for a, b in zip(row, vector, strict=True))) for row in matrix]

    linear = [((int(part) / 255 + 0.055) / 1.055) ** 2.4 for part in re.findall(r"\d+", colour)]
    x, y, z = (part ** (1 / 3) for part in times(TO_XYZ, times(vision, linear)))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def test_a_theme_is_remembered_and_four_colours_stay_apart_for_the_colour_blind(visitor):
    page, felts = practice(visitor, "maze", "4"), set()
    choose(page, "A colour for each suit")
    for theme in ("Midnight", "Wine", "Baize"):
        choose(page, theme)
        page.reload()
        cards(page)
        felts.add(page.locator("main").evaluate("main => getComputedStyle(main).backgroundColor"))
    assert len(felts) == 3
    colours = page.locator('[data-card^="5"] .face').evaluate_all(
        "faces => faces.map(face => getComputedStyle(face).color)"
    )
    assert len(colours) == 4
    for name, vision in VISIONS.items():
        for pair in itertools.combinations(colours, 2):
            assert math.dist(*(as_seen(each, vision) for each in pair)) > 20, (name, pair)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_each_occasion_has_its_animation_and_sound_and_holds_up_no_move(visitor, motion):
    page = visitor(reduced_motion=motion)
    page.add_init_script(COUNT_EFFECTS)

    def effects_of(act):
        page.evaluate("effects = { animations: 0, sounds: 0 }")
        act()
        return page.evaluate("[effects.animations, effects.sounds]")

    page.goto("/practice/?game=addiction")
    deal(page, "2")
    seen = {"deal": effects_of(lambda: deal(page, "1"))}
    page.goto("/lesson/addiction/")
    for action in map(str, guide_to(GAMES["addiction"]).lesson().actions):
        if action == "redeal":
            seen["redeal"] = effects_of(button(page, "Redeal").click)
        else:
            seen["win"] = effects_of(lambda action=action: play(page, [action]))
    expect(page.locator("#result")).to_be_visible()
    page.goto("/lesson/rush-hour/")
    moves = map(str, guide_to(GAMES["rush-hour"]).lesson().actions[:-1])
    counts = [effects_of(lambda move=move: play(page, [move])) for move in moves]
    seen["move"], seen["run"] = min(counts), max(counts)

    animations, sounds = ({name: each[index] for name, each in seen.items()} for index in (0, 1))
    assert len(set(sounds.values()) - {0}) == 5, sounds
    if motion == "reduce":
        assert set(animations.values()) == {0}
    else:
        assert 1 == animations["move"] < animations["run"] < animations["deal"] < animations["win"]
        assert animations["redeal"] > 0
