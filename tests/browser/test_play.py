import re

import pytest
from playwright.sync_api import expect

import playground as pg
from tests.ai.test_review import lost_jam
from tests.browser.editing import Editing
from tests.browser.table import Table, whole_story
from tests.examples import DETOUR, ONE_SPOT_LEFT, SMALL, played

pytestmark = pytest.mark.browser

COLUMN = {"board": ["RRR", "GBB", "BGG"], "reserve": "YYY", "cars": "BGRY"}


@pytest.fixture
def table_for(visitor, server):
    def open_game(game, **options):
        return Table(visitor(game.link(f"{server.url}/apps"), **options)).at_ply(len(game.history))

    return open_game


def test_the_whole_story(visitor, server):
    whole_story(Table(visitor(f"{server.url}/apps?page=carjam&seed=7")), pg.CarJam(seed=7))


def test_a_search_is_drawn_with_its_numbers_arrows_and_frontier(table_for):
    game = pg.CarJam(start=DETOUR)
    table, steps = table_for(game), game.position.route((0, 1)).steps
    table.play("tap 0 1")
    expect(table.heading).to_have_text("How red at (0, 1) found the way")
    expect(table.sentence).to_have_text(steps[-1].text)
    figure = table.page.locator("figure")
    for index, step in enumerate(steps[:-1]):
        table.slider("Step").fill(str(index))
        expect(table.sentence).to_have_text(step.text)
        known = 1 + sum(len(earlier.opened) for earlier in steps[: index + 1])
        assert [figure.locator(f"text.{name}").count() for name in "ghf"] == [known] * 3
        assert figure.locator(".arrow").count() == known - 1
        following = steps[index + 1]
        first_row = table.page.locator("tbody tr").first.locator("td").all_inner_texts()
        assert first_row == [str(value) for value in (following.cell, following.g, following.h, following.f)]


def test_a_blocked_character_shows_the_search_running_out(table_for):
    table = table_for(pg.CarJam(start=DETOUR))
    table.character(2, 1).click()
    expect(table.heading).to_have_text("Why blue at (2, 1) is stuck")
    expect(table.sentence).to_contain_text("The frontier is empty after 7 cells")
    table.at_ply(0)


def test_clicks_that_outrun_the_server_are_neither_lost_nor_misapplied(table_for):
    game = pg.CarJam(start=COLUMN)
    table = table_for(game)
    table.board.evaluate(
        """board => ["2 0", "2 0", "1 0", "0 0", "2 2"].forEach(cell =>
            board.querySelector(`[data-cell="${cell}"]`)
                .dispatchEvent(new MouseEvent("click", {bubbles: true})))"""
    )
    for move in ["tap 2 0", "tap 2 0", "tap 2 0", "tap 2 2"]:
        game.play(move)
    table.shows(game)


def test_a_state_that_was_overtaken_on_the_way_is_not_drawn(table_for):
    table = table_for(pg.CarJam(seed=1))
    board = table.page.evaluate_handle(
        "[...Bokeh.documents[0].all_models].find(model => String(model.state).includes('\"scene\":'))"
    )
    before = board.evaluate("board => board.state")
    table.button("Bot move").click()
    table.at_ply(1)
    board.evaluate("(board, state) => board.setv({state}, {sync: false})", before)
    assert table.board.get_attribute("data-ply") == "1"


def test_a_press_stays_with_its_character_when_the_column_drops(table_for):
    game = pg.CarJam(start=COLUMN)
    table = table_for(game)
    table.character(1, 0).hover()
    table.page.mouse.down()
    table.character(2, 0).dispatch_event("click")
    game.play("tap 2 0")
    table.shows(game)
    table.page.mouse.up()
    game.play("tap 2 0")
    table.shows(game)


def test_the_helps_and_continue(table_for):
    game = pg.CarJam(start=ONE_SPOT_LEFT)
    table = table_for(game)
    for move in ["tap 2 2", "continue", "unlock", "exchange 1 0 2 1", "delete"]:
        if move.startswith("exchange"):
            table.button("Exchange").click()
            table.character(1, 0).click()
        table.play(move)
        game.play(move)
        table.shows(game)


def test_a_game_can_be_won_by_keyboard_with_reduced_motion(table_for):
    game = pg.CarJam(start={"board": ["...", "GGG", "RRR"], "cars": "RG"})
    table = table_for(game, reduced_motion="reduce")
    table.button("Projector").focus()
    for key in ["Tab", "ArrowUp", "ArrowRight", "l"]:
        table.page.keyboard.press(key)
    expect(table.heading).to_have_text("Why green at (1, 1) is stuck")
    table.page.keyboard.press("ArrowDown")
    for ply in range(1, 7):
        table.page.keyboard.press("Enter")
        table.at_ply(ply)
        assert table.board.evaluate("board => board.getAnimations({subtree: true}).length") == 0
    expect(table.button("Next deal")).to_be_focused()


def test_hint_why_one_move_and_autoplay(table_for):
    game = pg.CarJam(start=DETOUR)
    table = table_for(game)
    table.button("Hint").click()
    expect(table.board.locator(".hinted")).to_have_attribute("data-move", str(game.decide("solver").move))
    for bot in ["random", "greedy"]:
        table.page.get_by_role("combobox", name="Bot").select_option(bot)
        expect(table.sentence).to_have_text(game.decide(bot).steps[0].text)
    table.button("Last step").click()
    expect(table.page.locator("tbody tr")).to_have_count(len(game.legal_moves()))
    table.button("Bot move").click()
    game.play(game.decide("greedy").move)
    table.shows(game)
    expect(table.heading).to_have_text(f"Why greedy chose “{game.history[0]}”")

    table.page.get_by_role("combobox", name="Bot").select_option("solver")
    table.button("Autoplay").click()
    expect(table.board).not_to_have_attribute("data-ply", "1")
    table.button("Undo").click()
    expect(table.button("Autoplay")).to_have_attribute("aria-pressed", "false")
    table.slider("Speed").fill("8")
    table.button("Autoplay").click()
    expect(table.page.get_by_text("All aboard!")).to_be_visible()


def test_every_rule_has_a_live_widget_and_a_reset(table_for):
    game = pg.CarJam(seed=7)
    table = table_for(game)
    for name, rule in pg.CarJamRules.declared().items():
        if name == "colors":
            continue
        table.slider(rule.label).fill(str(rule.bounds[1]))
        game.set(**{name: rule.bounds[1]})
        table.shows(game)
    table.slider("Characters").evaluate(
        """slider => { for (let press = 0; press < 20; press++) {
            slider.dispatchEvent(new KeyboardEvent("keydown"))
            slider.stepDown()
            slider.dispatchEvent(new Event("change"))
        } }"""
    )
    game.rules.characters = 580  # a held key is one entry
    table.shows(game)
    table.button("Reset rows").click()
    game.rules.rows = 6
    table.shows(game)
    table.button("Reset all").click()
    game.rules = pg.CarJamRules()
    table.shows(game)


def test_seed_new_deal_download_upload_and_link(table_for, visitor, tmp_path):
    game = pg.CarJam(start=SMALL)
    table = table_for(game)
    seed = table.page.get_by_role("textbox", name="Seed")
    seed.fill(str(2**100 + 1))
    table.button("New deal").click()
    game.deal(2**100 + 1)
    table.shows(game)
    table.drag("Waiting spots", to=4)
    game.rules.slots = 4
    table.button("New deal").click()
    table.at_ply(3).button("Undo").click()
    table.shows(game)

    with table.page.expect_download() as download:
        table.button("Download").click()
    download.value.save_as(file := tmp_path / "saved.json")
    assert pg.load(file).snapshot() == game.snapshot()

    table.button("Link").click()
    link = table.page.get_by_role("textbox", name="Link to this game")
    expect(link).to_have_value(re.compile("game="))
    Table(visitor(link.input_value())).shows(game)
    for change in ["Undo", "Redo", "Bot move", "Reset all"]:
        expect(link).to_be_visible()
        table.button(change).dispatch_event("click")
        expect(link).to_be_hidden()
        table.button("Link").click()

    other = table_for(pg.CarJam(seed=1))
    other.page.locator("input[type=file]").set_input_files(file)
    other.shows(game)


def test_a_bad_upload_is_explained_as_text_and_the_game_stays(table_for):
    game = pg.CarJam(start=SMALL)
    game.play("tap 2 1")
    table, saved = table_for(game), game.record().to_json()
    markup = "<img src=x onerror=alert(1)>"
    for content, cause in [
        (saved[:200], "cut short"),
        (saved.replace("tap 2 1", markup), f"Entry 1, '{markup}'"),
        (saved + " " * 6_000_000, "up to 5 MB"),
        ("", "empty"),
    ]:
        upload = {"name": "mine.json", "mimeType": "application/json", "buffer": content.encode()}
        table.page.locator("input[type=file]").set_input_files(upload)
        expect(table.page.locator(".notice")).to_contain_text(cause)
        table.shows(game)
    game.play("tap 2 0")
    good = upload | {"buffer": game.record().to_json().encode()}
    table.page.locator("input[type=file]").set_input_files(good)
    table.shows(game)
    expect(table.page.locator(".notice p")).to_be_empty()  # its timer would hide it, but leave the text
    expect(table.page.locator(".notice")).to_be_hidden()


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("page=carjm", "Did you mean 'carjam'"),
        ("seed=<b>7", "not '<b>7'"),
        ("page=carjam&game=eNo", "cut short"),
    ],
)
def test_a_bad_address_says_what_is_wrong(visitor, server, query, cause):
    page = visitor(f"{server.url}/apps?{query}")
    expect(page.get_by_role("alert")).to_contain_text(cause)
    page.get_by_role("link", name="Car Chaos Jam", exact=True).click()
    Table(page).at_ply(0)


def test_all_four_parts_fit_a_laptop_and_the_projector_shows_two(table_for):
    table = table_for(pg.CarJam(seed=7))
    parts = {
        name: table.page.get_by_role("region", name=name, exact=True)
        for name in ["Game", "Stepper", "Rules", "Timeline"]
    }
    for part in parts.values():
        expect(part).to_be_in_viewport(ratio=0.99)
    table.button("Projector").click()
    assert [name for name, part in parts.items() if part.is_visible()] == ["Game", "Stepper"]
    assert table.sentence.evaluate("text => parseFloat(getComputedStyle(text).fontSize)") >= 20


def test_on_a_phone_they_stack_and_taps_work(table_for):
    table = table_for(
        pg.CarJam(start=SMALL), viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True
    )
    boxes = [part.bounding_box() for part in table.page.get_by_role("region").all()]
    assert {(box["x"], box["width"]) for box in boxes} == {(8, 374)}
    table.character(2, 1).tap()
    table.at_ply(1).button("Look first").tap()
    table.character(2, 0).tap()
    expect(table.sentence).to_be_in_viewport()


def test_on_a_phone_a_rule_change_is_shown_whole_and_a_reload_keeps_the_coachs_choices(table_for):
    game = pg.Shamano(seed=3)
    game.set(anger=True, health_weight=0.0, shield_duration=5)
    table = table_for(game, viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True)
    entry = table.page.locator(".now span")
    expect(entry).to_contain_text("5")
    assert entry.evaluate(
        "text => text.scrollWidth <= text.clientWidth && text.scrollHeight <= text.clientHeight"
    )

    table.slider("Speed").fill("4")
    table.button("Pause").tap()
    expect(table.button("Pause")).to_have_attribute("aria-pressed", "true")
    table.page.reload()
    expect(table.button("Pause")).to_have_attribute("aria-pressed", "true")
    expect(table.slider("Speed")).to_have_value("4")


def test_lines_are_kept_compared_and_deleted_and_a_moment_becomes_a_task(table_for):
    taps = played(pg.CarJam(start=SMALL), 99).history
    game = pg.CarJam(start=SMALL)
    for entry in taps[:2]:
        game.play(entry)
    table = table_for(game)
    page = table.page
    expect(page.locator(".now strong")).to_contain_text("leaves from row")
    table.button("Undo").click()
    table.at_ply(1).button("Unlock").click()
    page.get_by_role("button", name="Follow line 0").click()
    table.shows(game)
    for name in ["Game", "Stepper", "Rules", "Timeline"]:
        expect(page.get_by_role("region", name=name, exact=True)).to_be_in_viewport(ratio=0.99)

    table.button("2 lines").press("Enter")
    table.button("Compare line 1").press("Enter")
    expect(page.get_by_role("img", name="The end of line")).to_have_count(2)
    expect(page.get_by_role("row", name="Waiting spots")).to_be_visible()
    expect(table.button("All lines")).to_be_focused()
    page.keyboard.press("Enter")
    table.button("Delete line 1").press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator(".said")).to_have_text("Line 1 is deleted.")
    page.keyboard.press("Escape")
    expect(table.button("Lines")).to_be_focused()

    text = "Win <img src=x onerror=alert(1)> & “soon”"
    table.button("Link").click()
    page.get_by_role("textbox", name="Task").fill(text)
    table.button("Make a task").click()
    expect(page.locator(".sharing")).to_contain_text("This is a task.")
    page.goto(page.get_by_role("textbox", name="Link to this game").input_value())
    table.at_ply(2).play(taps[2])
    page.reload()
    expect(page.locator(".task p")).to_have_text(text)
    for control in (table.slider("Waiting spots"), table.button("Hint"), table.button("New deal")):
        expect(control).to_be_disabled()
    for tap in taps[3:]:
        table.play(tap)
    expect(page.locator(".task [role=status]")).to_have_text(f"Won in {len(taps) - 2} moves")


def test_a_student_reviews_a_lost_game_tries_the_better_move_and_compares_the_lines(table_for):
    game = lost_jam()
    review, lost = game.review(), game.history
    ply, better = review.turning_point, review.why(review.turning_point).move
    table = table_for(game)
    page = table.page
    table.button("Review").press("Enter")
    expect(page.locator(".findings")).to_contain_text(f"Move {ply}, “{lost[ply - 1]}”, left no way to win.")
    table.at_ply(ply - 1)
    expect(table.sentence).to_contain_text(f"Better was “{better}”")
    for name in ["Game", "Stepper", "Rules", "Timeline"]:
        expect(page.get_by_role("region", name=name, exact=True)).to_be_in_viewport(ratio=0.99)

    chart = page.locator(".prospects .chart-slot")
    chart.click(position={"x": chart.bounding_box()["width"] - 20, "y": 30})
    table.at_ply(len(lost)).button("Next mistake").press("Enter")
    table.at_ply(ply - 1).button("Make a task of this").press("Enter")
    link = page.get_by_label("Link to the task")
    expect(link).to_be_visible()
    assert pg.load(link.input_value()).lines == [lost[: ply - 1]]

    table.button("Try it").press("Enter")
    game.seek(ply - 1)
    game.play(better)
    table.shows(game)
    table.button("Compare the two lines").press("Enter")
    expect(page.get_by_role("img", name="The end of line")).to_have_count(2)


def test_a_teacher_builds_a_position_by_hand_and_sends_it_as_a_task(table_for, visitor):
    table = table_for(pg.CarJam(seed=1))
    editing, page = Editing(table), table.page
    editing.type("Rows", 3)
    editing.button("Clear all").click()  # leaving the field must not swallow this click
    editing.says("It is won before the first tap")
    page.mouse.move(**editing.centre(2, 0))
    page.mouse.down()
    page.mouse.move(**editing.centre(2, 2))
    page.mouse.up()
    editing.says("3 red characters but 0 free red seats")
    expect(editing.button("Play it")).to_be_disabled()
    page.keyboard.press("Control+z")
    editing.says("It is won before the first tap")
    editing.button("Redo").click()
    editing.says("3 red characters")

    editing.cell(0, 0).press("ArrowDown")
    page.keyboard.press("b")
    editing.says("3 red characters")
    editing.button("Fit the cars").click()
    editing.says("It can be won in 4 taps")
    editing.button("green (G)").click()
    editing.button("Reserve: add one").click()
    editing.says("1 green character but 0 free green seats")
    editing.button("Cars: add one").click()
    editing.says("It can be won in 5 taps")
    built = editing.game_in_python()
    assert built.position.board == ["......", "B.....", "RRR..."]
    assert (built.position.cars, built.position.reserve) == ("RBG", "G")

    editing.root.get_by_label("A task for this position").fill("Win in <b>five</b>")
    editing.button("Link as a task").click()
    student = Table(visitor(editing.handed("Link to this position")))
    student.shows(built)
    expect(student.page.get_by_text("Win in <b>five</b>")).to_be_visible()
    expect(student.button("Edit")).to_be_disabled()

    editing.button("Play it").click()
    table.shows(built)
    expect(table.button("Edit")).to_be_focused()
    table.button("Undo edit").click()
    table.shows(pg.CarJam(seed=1))
