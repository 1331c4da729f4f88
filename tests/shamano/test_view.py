"""The table without a browser: what it sends, and what it never sends."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path

import pytest

import playground as pg
from playground.games.shamano import events, words
from playground.games.shamano.skills import SKILLS
from playground.games.shamano.view.lesson import INSTRUCTIONS, Lesson
from tests.shamano.helpers import OUT, table
from tests.ui.harness import displayed, everything_sent, send, shown, until

SECRET = re.compile(r"\b(R8|G7|B6|red 8|green 7|blue 6)\b")


def secretive():
    return table("R1 Y2", "R8 G7", "G7 G7", draw_pile=["B6"] * 9)


def blabber(seen, moves, rng):
    return pg.Decision(moves[0], [str(seen.snapshot())])


@pytest.mark.parametrize(
    "bot",
    ["priority", "random", pg.bot("mcts", playouts=20), blabber],
    ids=["priority", "random", "mcts", "own"],
)
def test_hidden_cards_are_not_sent_until_the_teacher_shows_all_hands(bot):
    async def scenario():
        game = secretive()
        with displayed(game, seats=["human", bot, "priority"]) as dashboard:
            send(dashboard.coach, "pace", pace="Pause")
            send(dashboard.board, "move", move="play R1 at 2", revision=game.revision)
            send(dashboard.coach, "hint")
            await until(
                lambda: "about to move" in shown(dashboard.stepper)["title"] and not dashboard._driver._tasks
            )
            assert not SECRET.search(everything_sent(dashboard))
            send(dashboard.board, "reveal", on=True)
            assert SECRET.search(dashboard.board.state)
            assert SECRET.search(dashboard.stepper.state)

    asyncio.run(scenario())


def test_a_bots_fault_does_not_show_its_hand():
    async def scenario():
        game = secretive()
        with displayed(game, seats=["human", lambda *view: 1 / 0, "priority"]) as dashboard:
            game.play("play R1 at 2")
            await until(lambda: dashboard.state)
            assert "raised ZeroDivisionError" in shown(dashboard)["notice"]
            assert not SECRET.search(everything_sent(dashboard))
            assert game.history == ["play R1 at 2"]

    asyncio.run(scenario())


def test_people_who_share_a_screen_get_a_curtain():
    game = secretive()

    def held():
        scene = shown(dashboard.board)["scene"]
        return scene["curtain"], [card["card"] for card in scene["hand"]]

    with displayed(game, seats=["human"] * 3) as dashboard:
        assert held() == (True, [])
        send(dashboard.coach, "hint")
        assert "Lift the curtain" in shown(dashboard)["notice"]
        send(dashboard.board, "lift", seat=0)
        assert held() == (False, ["R1", "Y2"])
        game.play("play R1 at 2")
        assert held() == (True, [])
        send(dashboard.board, "lift", seat=1)
        assert held() == (False, ["R8", "G7"])


def test_moving_a_weight_or_a_priority_redraws_the_pending_decision():
    async def scenario():
        game = table("B3 B1", "R3 B2 G9", {"health": 5})
        with displayed(game) as dashboard:
            send(dashboard.coach, "pace", pace="Step")
            game.play("play B3")

            async def last_picture():
                await until(lambda: shown(dashboard.stepper)["action"] == "Play it")
                return shown(dashboard.stepper)["steps"][-1]["picture"]

            before = (await last_picture())["aim"]["rows"][0]["chance"]
            assert shown(dashboard.stepper)["opens"] == "first"
            game.rules.health_weight = 10
            assert (await last_picture())["aim"]["rows"][0]["chance"] < before  # seat 2 is the wounded one
            game.rules.priorities = "healing, control, attack, shield"
            assert (await last_picture())["aim"] is None
            send(dashboard.stepper, "act", number=shown(dashboard.stepper)["number"])
            assert game.history[-1] == "play B2"

    asyncio.run(scenario())


def test_somebody_who_is_out_can_skip_to_the_end():
    async def scenario():
        game = table(OUT, "R1 R2 R3", "R4 R5 R6", turn=1)
        with displayed(game) as dashboard:
            send(dashboard.coach, "pace", pace="Pause")
            assert shown(dashboard.board)["scene"]["watching"]
            send(dashboard.board, "skip")
            await until(lambda: game.over)
            assert shown(dashboard.board)["scene"]["ending"] == words.ending(game.position)

    asyncio.run(scenario())


def test_a_new_deal_ends_a_skip_but_not_a_game_of_bots():
    game = table(OUT, "R1 R2 R3", "R4 R5 R6", turn=1)
    with displayed(game) as dashboard:
        send(dashboard.board, "skip")
        game.deal(1)
        assert not dashboard._driver._due()
    game = table("R1", "R2")
    with displayed(game, seats=["random", "random"]) as dashboard:
        game.play("play R1 at 1")
        game.deal(1)
        assert dashboard._driver._due()


def test_a_pause_shows_on_the_table_and_a_person_who_takes_the_seat_decides_alone():
    async def scenario():
        game = table("B3 B1", "R3 B2 G9")
        with displayed(game) as dashboard:
            send(dashboard.coach, "pace", pace="Pause")
            game.play("play B3")
            assert shown(dashboard.board)["paused"]
            await until(lambda: shown(dashboard.stepper)["action"] == "Play it")
            send(dashboard.board, "seat", seat=1, player="human")
            assert shown(dashboard.stepper)["action"] == "Ask the bot"
            assert not shown(dashboard.board).get("paused")

    asyncio.run(scenario())


def test_a_seat_can_change_hands_and_is_saved():
    game = pg.Shamano(seed=1)
    with displayed(game) as dashboard:
        send(dashboard.board, "seat", seat=2, player="mcts")
    assert list(map(str, pg.load(game.link()).seated)) == ["human", "priority", "mcts", "priority"]


def test_a_target_previews_the_result():
    battle = table("R7 B1", {"shield": 5}, {"health": 3}).position
    assert [events.preview(battle, move) for move in battle.legal_moves()[:2]] == [
        "Rain takes 14 damage: 5 to the shield, 9 to health.",
        "Fire takes 14 damage. Fire is out!",
    ]


@pytest.mark.parametrize("seed", range(12))
def test_every_move_has_a_line_in_the_log_and_every_skill_its_name(seed):
    game = pg.Shamano(pg.ShamanoRules(anger=True, players=5, hand_size=12), seed)
    while not game.over:
        before, move = game.position, game.decide("random").move
        game.play(move)
        line = events.log_line(before, move, game.position)
        assert words.name(before, before.turn) in line
        if move.card and move.card.rank in ("Skill", "Wild"):
            assert SKILLS[before.players[before.turn].shaman][move.card.color].title in line


def test_the_lesson_is_true_to_the_engine():
    lesson, told = Lesson(pg.Shamano), []
    for instruction in INSTRUCTIONS[:-1]:
        before = lesson.game.position
        lesson.game.play(instruction.move)
        told.append(events.log_line(before, before.legal(instruction.move), lesson.game.position))
    assert "Rain takes 10 damage" in told[0]
    assert "Rain’s shield drops" in told[3]
    assert "12 damage: 6 to the shield, 6 to health" in told[4]
    assert "Rain draws 6 cards" in told[14]
    assert "Rain is out!" in told[16]
    assert told[-1].endswith("Wind is out! Fire wins by playing the last card.")


def test_the_docs_give_each_skill_as_its_card_does():
    page = (Path(__file__).parents[2] / "docs" / "shamano.md").read_text(encoding="utf-8")
    rules = pg.ShamanoRules().frozen()
    for skill in (skill for skills in SKILLS.values() for skill in skills.values()):
        row = [skill.shaman.title(), skill.color or "Wild", skill.title, skill.role, skill.describe(rules)]
        assert f"| {' | '.join(row)} |" in page


def test_workers_exit_with_a_killed_parent():
    script = "from playground.runtime.pool import BOT_WORKERS\n"
    script += "print(BOT_WORKERS.submit(abs, -1).result(), flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script], text=True, **pipes) as parent:
        assert parent.stdout.readline() == "1\n"
        parent.kill()
        # Its workers hold the other end of this pipe, so it closes only when they have all gone.
        assert parent.communicate(timeout=60)[0] == ""
