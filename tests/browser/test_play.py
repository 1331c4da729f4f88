import re

import pytest
from playwright.sync_api import expect

import playground as pg
from tests.ai.test_review import lost_jam
from tests.browser.dashboard_page import DashboardPage, whole_story
from tests.browser.editing import Editing
from tests.examples import DETOUR, ONE_SPOT_LEFT, SMALL, played

pytestmark = pytest.mark.browser

COLUMN = {"board": ["RRR", "GBB", "BGG"], "reserve": "YYY", "cars": "BGRY"}


@pytest.fixture
def dashboard_for(visitor, server):
    def open_game(game, **options):
        return DashboardPage(visitor(game.link(f"{server.url}/apps"), **options)).at_ply(len(game.history))

    return open_game


def test_the_whole_story(visitor, server):
    whole_story(DashboardPage(visitor(f"{server.url}/apps?page=carjam&seed=7")), pg.CarJam(seed=7))


def test_a_search_is_drawn_with_its_numbers_arrows_and_frontier(dashboard_for):
    game = pg.CarJam(start=DETOUR)
    dashboard, steps = dashboard_for(game), game.position.route((0, 1)).steps
    dashboard.play("tap 0 1")
    expect(dashboard.heading).to_have_text("How red at (0, 1) found the way")
    expect(dashboard.sentence).to_have_text(steps[-1].text)
    figure = dashboard.page.locator("figure")
    for index, step in enumerate(steps[:-1]):
        dashboard.slider("Step").fill(str(index))
        expect(dashboard.sentence).to_have_text(step.text)
        known = 1 + sum(len(earlier.opened) for earlier in steps[: index + 1])
        assert [figure.locator(f"text.{name}").count() for name in "ghf"] == [known] * 3
        assert figure.locator(".arrow").count() == known - 1
        following = steps[index + 1]
        first_row = dashboard.page.locator("tbody tr").first.locator("td").all_inner_texts()
        assert first_row == [str(value) for value in (following.cell, following.g, following.h, following.f)]


def test_a_blocked_character_shows_the_search_running_out(dashboard_for):
    dashboard = dashboard_for(pg.CarJam(start=DETOUR))
    dashboard.character(2, 1).click()
    expect(dashboard.heading).to_have_text("Why blue at (2, 1) is stuck")
    expect(dashboard.sentence).to_contain_text("The frontier is empty after 7 cells")
    dashboard.at_ply(0)


def test_clicks_that_outrun_the_server_are_neither_lost_nor_misapplied(dashboard_for):
    game = pg.CarJam(start=COLUMN)
    dashboard = dashboard_for(game)
    dashboard.board.evaluate(
        """board => ["2 0", "2 0", "1 0", "0 0", "2 2"].forEach(cell =>
            board.querySelector(`[data-cell="${cell}"]`)
                .dispatchEvent(new MouseEvent("click", {bubbles: true})))"""
    )
    for move in ["tap 2 0", "tap 2 0", "tap 2 0", "tap 2 2"]:
        game.play(move)
    dashboard.shows(game)


def test_a_state_that_was_overtaken_on_the_way_is_not_drawn(dashboard_for):
    dashboard = dashboard_for(pg.CarJam(seed=1))
    board = dashboard.page.evaluate_handle(
        "[...Bokeh.documents[0].all_models].find(model => String(model.state).includes('\"scene\":'))"
    )
    before = board.evaluate("board => board.state")
    dashboard.button("Bot move").click()
    dashboard.at_ply(1)
    board.evaluate("(board, state) => board.setv({state}, {sync: false})", before)
    assert dashboard.board.get_attribute("data-ply") == "1"


def test_a_press_stays_with_its_character_when_the_column_drops(dashboard_for):
    game = pg.CarJam(start=COLUMN)
    dashboard = dashboard_for(game)
    dashboard.character(1, 0).hover()
    dashboard.page.mouse.down()
    dashboard.character(2, 0).dispatch_event("click")
    game.play("tap 2 0")
    dashboard.shows(game)
    dashboard.page.mouse.up()
    game.play("tap 2 0")
    dashboard.shows(game)


def test_the_helps_and_continue(dashboard_for):
    game = pg.CarJam(start=ONE_SPOT_LEFT)
    dashboard = dashboard_for(game)
    for move in ["tap 2 2", "continue", "unlock", "exchange 1 0 2 1", "delete"]:
        if move.startswith("exchange"):
            dashboard.button("Exchange").click()
            dashboard.character(1, 0).click()
        dashboard.play(move)
        game.play(move)
        dashboard.shows(game)


def test_a_game_can_be_won_by_keyboard_with_reduced_motion(dashboard_for):
    game = pg.CarJam(start={"board": ["...", "GGG", "RRR"], "cars": "RG"})
    dashboard = dashboard_for(game, reduced_motion="reduce")
    dashboard.button("Projector").focus()
    for key in ["Tab", "ArrowUp", "ArrowRight", "l"]:
        dashboard.page.keyboard.press(key)
    expect(dashboard.heading).to_have_text("Why green at (1, 1) is stuck")
    dashboard.page.keyboard.press("ArrowDown")
    for ply in range(1, 7):
        dashboard.page.keyboard.press("Enter")
        dashboard.at_ply(ply)
        assert dashboard.board.evaluate("board => board.getAnimations({subtree: true}).length") == 0
    expect(dashboard.button("Next deal")).to_be_focused()


def test_hint_why_one_move_and_autoplay(dashboard_for):
    game = pg.CarJam(start=DETOUR)
    dashboard = dashboard_for(game)
    dashboard.button("Hint").click()
    expect(dashboard.board.locator(".hinted")).to_have_attribute("data-move", str(game.decide("solver").move))
    for bot in ["random", "greedy"]:
        dashboard.page.get_by_role("combobox", name="Bot").select_option(bot)
        expect(dashboard.sentence).to_have_text(game.decide(bot).steps[0].text)
    dashboard.button("Last step").click()
    expect(dashboard.page.locator("tbody tr")).to_have_count(len(game.legal_moves()))
    dashboard.button("Bot move").click()
    game.play(game.decide("greedy").move)
    dashboard.shows(game)
    expect(dashboard.heading).to_have_text(f"Why greedy chose “{game.history[0]}”")

    dashboard.page.get_by_role("combobox", name="Bot").select_option("solver")
    dashboard.button("Autoplay").click()
    expect(dashboard.board).not_to_have_attribute("data-ply", "1")
    dashboard.button("Undo").click()
    expect(dashboard.button("Autoplay")).to_have_attribute("aria-pressed", "false")
    dashboard.slider("Speed").fill("8")
    dashboard.button("Autoplay").click()
    expect(dashboard.page.get_by_text("All aboard!")).to_be_visible()


def test_every_rule_has_a_live_widget_and_a_reset(dashboard_for):
    game = pg.CarJam(seed=7)
    dashboard = dashboard_for(game)
    for name, rule in pg.CarJamRules.declared().items():
        if name == "colors":
            continue
        dashboard.slider(rule.label).fill(str(rule.bounds[1]))
        game.set(**{name: rule.bounds[1]})
        dashboard.shows(game)
    dashboard.slider("Characters").evaluate(
        """slider => { for (let press = 0; press < 20; press++) {
            slider.dispatchEvent(new KeyboardEvent("keydown"))
            slider.stepDown()
            slider.dispatchEvent(new Event("change"))
        } }"""
    )
    game.rules.characters = 580  # a held key is one entry
    dashboard.shows(game)
    dashboard.button("Reset rows").click()
    game.rules.rows = 6
    dashboard.shows(game)
    dashboard.button("Reset all").click()
    game.rules = pg.CarJamRules()
    dashboard.shows(game)


def test_seed_new_deal_download_upload_and_link(dashboard_for, visitor, tmp_path):
    game = pg.CarJam(start=SMALL)
    dashboard = dashboard_for(game)
    seed = dashboard.page.get_by_role("textbox", name="Seed")
    seed.fill(str(2**100 + 1))
    dashboard.button("New deal").click()
    game.deal(2**100 + 1)
    dashboard.shows(game)
    dashboard.drag("Waiting spots", to=4)
    game.rules.slots = 4
    dashboard.button("New deal").click()
    dashboard.at_ply(3).button("Undo").click()
    dashboard.shows(game)

    with dashboard.page.expect_download() as download:
        dashboard.button("Download").click()
    download.value.save_as(file := tmp_path / "saved.json")
    assert pg.load(file).snapshot() == game.snapshot()

    dashboard.button("Link").click()
    link = dashboard.page.get_by_role("textbox", name="Link to this game")
    expect(link).to_have_value(re.compile("game="))
    DashboardPage(visitor(link.input_value())).shows(game)
    for change in ["Undo", "Redo", "Bot move", "Reset all"]:
        expect(link).to_be_visible()
        dashboard.button(change).dispatch_event("click")
        expect(link).to_be_hidden()
        dashboard.button("Link").click()

    other = dashboard_for(pg.CarJam(seed=1))
    other.page.locator("input[type=file]").set_input_files(file)
    other.shows(game)


def test_a_bad_upload_is_explained_as_text_and_the_game_stays(dashboard_for):
    game = pg.CarJam(start=SMALL)
    game.play("tap 2 1")
    dashboard, saved = dashboard_for(game), game.record().to_json()
    markup = "<img src=x onerror=alert(1)>"
    for content, cause in [
        (saved[:200], "cut short"),
        (saved.replace("tap 2 1", markup), f"Entry 1, '{markup}'"),
        (saved + " " * 6_000_000, "up to 5 MB"),
        ("", "empty"),
    ]:
        upload = {"name": "mine.json", "mimeType": "application/json", "buffer": content.encode()}
        dashboard.page.locator("input[type=file]").set_input_files(upload)
        expect(dashboard.page.locator(".notice")).to_contain_text(cause)
        dashboard.shows(game)
    game.play("tap 2 0")
    good = upload | {"buffer": game.record().to_json().encode()}
    dashboard.page.locator("input[type=file]").set_input_files(good)
    dashboard.shows(game)
    expect(dashboard.page.locator(".notice p")).to_contain_text("now under Recent")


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
    DashboardPage(page).at_ply(0)


def test_all_four_parts_fit_a_laptop_and_the_projector_shows_two(dashboard_for):
    dashboard = dashboard_for(pg.CarJam(seed=7))
    parts = {
        name: dashboard.page.get_by_role("region", name=name, exact=True)
        for name in ["Game", "Stepper", "Rules", "Timeline"]
    }
    for part in parts.values():
        expect(part).to_be_in_viewport(ratio=0.99)
    dashboard.button("Projector").click()
    assert [name for name, part in parts.items() if part.is_visible()] == ["Game", "Stepper"]
    assert dashboard.sentence.evaluate("text => parseFloat(getComputedStyle(text).fontSize)") >= 20


def test_on_a_phone_they_stack_and_taps_work(dashboard_for):
    dashboard = dashboard_for(
        pg.CarJam(start=SMALL), viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True
    )
    boxes = [part.bounding_box() for part in dashboard.page.get_by_role("region").all()]
    assert {(box["x"], box["width"]) for box in boxes} == {(8, 374)}
    dashboard.character(2, 1).tap()
    dashboard.at_ply(1).button("Look first").tap()
    dashboard.character(2, 0).tap()
    expect(dashboard.sentence).to_be_in_viewport()


def test_on_a_phone_a_rule_change_is_shown_whole_and_a_reload_keeps_the_coachs_choices(dashboard_for):
    game = pg.Shamano(seed=3)
    game.set(anger=True, health_weight=0.0, shield_duration=5)
    dashboard = dashboard_for(game, viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True)
    entry = dashboard.page.locator(".now span")
    expect(entry).to_contain_text("5")
    assert entry.evaluate(
        "text => text.scrollWidth <= text.clientWidth && text.scrollHeight <= text.clientHeight"
    )

    dashboard.slider("Speed").fill("4")
    dashboard.button("Pause").tap()
    expect(dashboard.button("Pause")).to_have_attribute("aria-pressed", "true")
    dashboard.page.reload()
    expect(dashboard.button("Pause")).to_have_attribute("aria-pressed", "true")
    expect(dashboard.slider("Speed")).to_have_value("4")


def test_lines_are_kept_compared_and_deleted_and_a_moment_becomes_a_task(dashboard_for):
    taps = played(pg.CarJam(start=SMALL), 99).history
    game = pg.CarJam(start=SMALL)
    for entry in taps[:2]:
        game.play(entry)
    dashboard = dashboard_for(game)
    page = dashboard.page
    expect(page.locator(".now strong")).to_contain_text("leaves from row")
    dashboard.button("Undo").click()
    dashboard.at_ply(1).button("Unlock").click()
    page.get_by_role("button", name="Follow line 0").click()
    dashboard.shows(game)
    for name in ["Game", "Stepper", "Rules", "Timeline"]:
        expect(page.get_by_role("region", name=name, exact=True)).to_be_in_viewport(ratio=0.99)

    dashboard.button("2 lines").press("Enter")
    dashboard.button("Compare line 1").press("Enter")
    expect(page.get_by_role("img", name="The end of line")).to_have_count(2)
    expect(page.get_by_role("row", name="Waiting spots")).to_be_visible()
    expect(dashboard.button("All lines")).to_be_focused()
    page.keyboard.press("Enter")
    dashboard.button("Delete line 1").press("Enter")
    expect(page.locator(".said")).to_have_text("Line 1 is deleted.")
    page.keyboard.press("Escape")
    expect(dashboard.button("Lines")).to_be_focused()

    text = "Win <img src=x onerror=alert(1)> & “soon”"
    dashboard.button("Link").click()
    dashboard.button("Make a task").click()
    expect(page.locator(".task-form input:invalid")).to_be_focused()
    page.get_by_role("textbox", name="Task").fill(text)
    dashboard.button("Make a task").click()
    expect(page.locator(".sharing")).to_contain_text("This is a task.")
    page.goto(page.get_by_role("textbox", name="Link to this game").input_value())
    dashboard.at_ply(2).play(taps[2])
    page.reload()
    expect(page.locator(".task p")).to_have_text(text)
    for control in (
        dashboard.slider("Waiting spots"),
        dashboard.button("Hint"),
        dashboard.button("New deal"),
    ):
        expect(control).to_be_disabled()
    for tap in taps[3:]:
        dashboard.play(tap)
    expect(page.locator(".task [role=status]")).to_have_text(f"Won in {len(taps) - 2} moves")
    dashboard.button("Play it again").click()
    dashboard.at_ply(2)


def test_a_student_reviews_a_lost_game_tries_the_better_move_and_compares_the_lines(dashboard_for):
    game = lost_jam()
    review, lost = game.review(), game.history
    ply, better = review.turning_point, review.why(review.turning_point).move
    dashboard = dashboard_for(game)
    page = dashboard.page
    dashboard.button("Review").press("Enter")
    expect(page.locator(".findings")).to_contain_text(
        re.compile(f"Move {ply}: sending .* left no way to win")
    )
    dashboard.at_ply(ply - 1)
    expect(dashboard.sentence).to_contain_text(f"at {better.cell} would have kept a way to win")
    expect(dashboard.board.locator(".mistaken")).to_have_attribute("data-move", lost[ply - 1])
    expect(dashboard.board.locator(".hinted")).to_have_attribute("data-move", str(better))
    expect(dashboard.board.get_by_role("img", name="The move that was played")).to_be_visible()
    for name in ["Game", "Stepper", "Rules", "Timeline"]:
        expect(page.get_by_role("region", name=name, exact=True)).to_be_in_viewport(ratio=0.99)

    chart = page.locator(".prospects .chart-slot")
    chart.click(position={"x": chart.bounding_box()["width"] - 20, "y": 30})
    dashboard.at_ply(len(lost)).button("Next mistake").press("Enter")
    dashboard.at_ply(ply - 1).button("Make a task of this").press("Enter")
    link = page.get_by_label("Link to the task")
    expect(link).to_be_visible()
    assert pg.load(link.input_value()).lines == [lost[: ply - 1]]

    dashboard.button("Try it").press("Enter")
    game.seek(ply - 1)
    game.play(better)
    dashboard.shows(game)
    dashboard.button("Compare the two lines").press("Enter")
    expect(page.get_by_role("img", name="The end of line")).to_have_count(2)


def test_a_teacher_builds_a_position_by_hand_and_sends_it_as_a_task(dashboard_for, visitor):
    dashboard = dashboard_for(pg.CarJam(seed=1))
    editing, page = Editing(dashboard), dashboard.page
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
    student = DashboardPage(visitor(editing.handed("Link to this position")))
    student.shows(built)
    expect(student.page.get_by_text("Win in <b>five</b>")).to_be_visible()
    expect(student.button("Edit")).to_be_disabled()

    editing.button("Play it").click()
    dashboard.shows(built)
    expect(dashboard.button("Edit")).to_be_focused()
    dashboard.page.reload()
    dashboard.shows(built)
    dashboard.button("Recent").click()
    dashboard.page.get_by_role("dialog", name="Recent games").get_by_role("button", name="Seed 1").click()
    dashboard.shows(pg.CarJam(seed=1))
