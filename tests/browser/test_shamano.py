import re

import pytest
from playwright.sync_api import expect

import playground as pg
from playground.games.shamano.view.lesson import INSTRUCTIONS, Lesson
from tests.ai.test_review import after, duel
from tests.browser.dashboard_page import DashboardPage
from tests.browser.editing import Editing
from tests.shamano.helpers import table as position

pytestmark = pytest.mark.browser


def make(dashboard, move):
    """A card, and then its target or colour."""
    if move.card and (move.color or move.target is not None):
        dashboard.board.locator(f'.card[data-card="{move.card}"]').first.click()
    dashboard.board.locator(f'[data-move="{move}"]').first.click()


def plate(dashboard, name):
    return dashboard.board.get_by_role("group", name=name, exact=True)


def test_a_newcomer_is_taught_and_plays_a_whole_game(visitor, server):
    dashboard = DashboardPage(
        visitor(f"{server.url}/apps?page=shamano&seed=3", reduced_motion="reduce")
    ).at_ply(0)
    dashboard.button("Learn to play").click()
    lesson = Lesson(pg.Shamano).game
    for instruction in INSTRUCTIONS[:-1]:
        expect(dashboard.board.locator(".guide p.grow")).to_have_text(instruction.text)
        make(dashboard, lesson.position.legal(instruction.move)) if lesson.turn == 0 else dashboard.button(
            "Next"
        ).click()
        lesson.play(instruction.move)
    dashboard.button("Play for real").click()
    dashboard.at_ply(0).button("Learn to play").click()
    dashboard.board.locator('.fits[data-card="R4"]').click()
    expect(dashboard.board.locator(".aside")).to_contain_text("It fits too")
    dashboard.board.locator('[data-card="R5"]').click()
    dashboard.button("Skip lesson").click()
    expect(dashboard.board.locator(".guide p.grow")).not_to_contain_text("You are Fire")
    expect(dashboard.board.locator(".target:visible")).to_have_count(0)

    dashboard.slider("Speed").fill("8")
    twin = pg.Shamano(seed=3)
    while not twin.over:
        move = twin.decide("priority").move
        if twin.turn == 0:
            make(dashboard.at_ply(len(twin.history)), move)
        twin.play(move)
    dashboard.at_ply(len(twin.history))
    expect(dashboard.board.locator(".finale")).to_contain_text(str(twin).splitlines()[-1])
    expect(dashboard.board.locator(".chart canvas").first).to_be_visible()


def test_an_ai_turn_is_stopped_and_stepped_with_no_hidden_card_on_the_wire(visitor, server):
    game = position("R1 Y2", "R8 G7", {"hand": "G7 G7", "shield": 1}, draw_pile=["B6"] * 9)
    page, frames = visitor(), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(str(frame))))
    page.goto(game.link(f"{server.url}/apps"))
    dashboard = DashboardPage(page).at_ply(0)
    dashboard.button("Step").click()
    expect(dashboard.button("Step")).to_have_attribute("aria-pressed", "true")

    dashboard.board.locator('[data-card="Y2"]').click()
    expect(dashboard.board.locator(".guide")).to_contain_text("It does not fit: it needs to be red, or a 3.")
    dashboard.board.locator('[data-card="R1"]').click()
    expect(plate(dashboard, "Fire")).to_contain_text("2 damage: 1 to the shield, 1 to health")
    dashboard.play("play R1 at 2")
    game.play("play R1 at 2")

    decision = game.decide("priority")
    for step in decision.steps[:-1]:
        expect(dashboard.sentence).to_have_text(step.public.text)
        if step.picture["kind"] == "tree":
            expect(page.locator(".node.lit")).to_have_count(1)
        dashboard.button("Next step").click()
    chances = page.locator(".bars > b").all_inner_texts()
    dashboard.slider("Health weight").fill("10")
    expect(page.locator(".bars > b")).not_to_have_text(chances)
    expect(dashboard.button("Play it")).to_be_visible()

    secret = re.compile(r"\b(R8|G7|B6|red 8|green 7|blue 6)\b")
    assert not secret.search(" ".join(frames))
    page.get_by_role("checkbox", name="Show all hands").check()
    expect(plate(dashboard, "Rain").get_by_role("img", name="red 8")).to_be_visible()
    assert secret.search(" ".join(frames))


def test_a_shield_outlasts_its_turn_after_a_live_change(visitor, server):
    game = position("G5 G1 B1", "G2 G3 G4", top="G3")
    dashboard = DashboardPage(visitor(game.link(f"{server.url}/apps"))).at_ply(0)
    dashboard.button("Pause").click()
    dashboard.play("play G5")
    shield = plate(dashboard, "Wind").locator(".shield")
    expect(shield).to_have_text("5· 1 turn")
    dashboard.drag("Shield duration", to=2)
    expect(shield).to_have_text("5· 2 turns")
    dashboard.button("Run").click()
    dashboard.at_ply(3)
    expect(dashboard.board.locator(".guide")).to_contain_text("Your turn")
    expect(shield).to_have_text("5· 1 turn")


def test_two_people_hand_over_and_play_by_keyboard(visitor, server):
    game = position("R1 R2", "Wild R9")
    dashboard = DashboardPage(visitor(game.link(f"{server.url}/apps"))).at_ply(0)
    dashboard.page.get_by_role("combobox", name="Who plays seat 1").select_option("human")
    dashboard.button("I am Wind: show my cards").focus()
    dashboard.page.keyboard.press("Shift")  # so that the focus counts as the keyboard's
    for expected in [
        ".curtain button",
        '[data-card="R1"]',
        ".target:visible",
        ".curtain button",
        '[data-card="R9"]',
    ]:
        expect(dashboard.board.locator(expected)).to_be_focused()
        dashboard.page.keyboard.press("Enter")
    dashboard.at_ply(1)
    expect(dashboard.board.locator(".target:visible")).to_be_focused()


def test_two_people_try_a_better_move_on_a_phone(visitor, server):
    game = after(duel(["R8", "R7"]), "play R1 at 1", "play R8 at 0")
    game.take_seats(["human", "human"])
    page = visitor(game.link(f"{server.url}/apps") + "&review=0", viewport={"width": 390, "height": 740})
    dashboard = DashboardPage(page).at_ply(0)
    dashboard.button("I am Wind: show my cards").click()
    expect(dashboard.board.locator(".mistaken")).to_have_attribute("data-card", "R1")
    expect(dashboard.board.locator(".hinted")).to_have_attribute("data-card", "R9")
    dashboard.button("Try it").click()
    expect(dashboard.at_ply(1).board).to_be_in_viewport(ratio=0.9)


def test_the_editor_warns_of_hidden_hands_and_sets_cards_health_and_shields(visitor, server):
    game = position("R1 Y2", "R8 G7", draw_pile=["B6"] * 9)
    page, frames = visitor(), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(str(frame))))
    page.goto(game.link(f"{server.url}/apps"))
    dashboard = DashboardPage(page).at_ply(0)
    expect(page.locator(".candidates li").first).to_contain_text("Red 1 at Rain")
    editing = Editing(dashboard)
    expect(editing.root).to_contain_text("The editor shows every hand")
    assert not re.search(r"\b(R8|G7|B6)\b", " ".join(frames))
    editing.button("Show it and edit").click()

    editing.button("Empty Rain’s hand").click()
    editing.says("Rain has no cards")
    editing.button("blue").click()
    editing.button("blue 6").click()
    editing.button("Take yellow 2 from Wind’s hand").click()
    editing.type("Rain’s health", 2)
    editing.button("Wind’s shield: one more").click()
    editing.button("Change the top card, red 3").click()
    editing.button("Wild").click()
    editing.says("Wind can play red 1")
    editing.root.get_by_label("Colour named").select_option("green")
    editing.says("Wind has no card that fits")
    built = editing.game_in_python().position
    assert [(p.hand, p.health, p.shield) for p in built.players] == [(["R1"], 25, 1), (["B6"], 2, 0)]
    assert (built.top, built.color) == ("Wild", "green")
    assert sorted(built.draw_pile + built.discards) == [*["B6"] * 8, "G7", "R3", "R8", "Y2"]
