"""The stepper shows a person's moves with their values before anybody asks."""

import asyncio
import threading
from dataclasses import replace

import pytest

import playground as pg
from playground.games.eel.bots import beam, decisions
from playground.games.eel.bots.decisions import CANDIDATES_SHOWN
from playground.games.eel.view.board import EelBoard
from tests.ui.harness import displayed, send, shown, until


def picture(dashboard):
    story = shown(dashboard.stepper)
    return story["tab"] == "Candidates" and story["steps"][0]["picture"]


def test_eel_s_best_candidate_is_greedy_s_move_and_they_follow_the_game():
    game = pg.Eel(seed=3)
    with displayed(game) as dashboard:
        for _ in range(3):
            [shifts] = picture(dashboard)["groups"]
            assert shifts["count"] == len(game.legal_moves())
            assert shifts["boards"][0]["shift"] == str(game.decide("greedy").move)
            game.play(shifts["boards"][0]["shift"])


@pytest.mark.parametrize("players", [1, 2])
def test_eel_s_are_the_first_level_of_the_bots_search(players):
    game = pg.Eel(pg.EelRules(players=players), seed=3)
    for _ in range(30):
        [level] = beam.search(replace(game.position, trail=()), width=99, depth=1).levels
        [shifts] = EelBoard.candidates(game.position).picture["groups"]
        assert shifts["count"] == len(level.kept)
        assert shifts["boards"] == [decisions.thumbnail(node) for node in level.kept[:CANDIDATES_SHOWN]]
        game.play(game.decide("random").move)


def test_a_move_does_not_wait_for_them_and_late_ones_are_dropped(monkeypatch):
    first_may_end, first_ended = threading.Event(), threading.Event()

    def candidates(puzzle):
        if puzzle.moves == 0:
            assert threading.current_thread() is not threading.main_thread()
            first_may_end.wait(30)
            first_ended.set()
        return pg.Step(f"After {puzzle.moves}")

    async def scenario():
        game = pg.Eel(seed=3)
        with displayed(game) as dashboard:
            game.play(game.legal_moves()[0])
            await until(lambda: shown(dashboard.stepper)["steps"][0]["text"] == "After 1")
            waiting = [thread for thread in threading.enumerate() if thread not in earlier]
            first_may_end.set()
            await until(lambda: first_ended.is_set() and not any(thread.is_alive() for thread in waiting))
            await asyncio.sleep(0)
            assert shown(dashboard.stepper)["steps"][0]["text"] == "After 1"

    earlier = threading.enumerate()
    monkeypatch.setattr(EelBoard, "candidates", candidates)
    asyncio.run(scenario())


def test_they_give_way_to_the_bots_and_to_a_hint_and_come_back_on_the_person_s_turn():
    async def scenario():
        game = pg.Shamano(pg.ShamanoRules(players=2), seed=3)
        with displayed(game) as dashboard:
            await until(lambda: picture(dashboard))
            send(dashboard.coach, "hint")
            await until(lambda: shown(dashboard.stepper)["action"] == "Play it")
            while game.turn == 0:
                game.play(game.legal_moves()[-1])
            assert shown(dashboard.stepper)["tab"] == "Bot’s decision"
            await until(lambda: game.turn == 0 and picture(dashboard))
            send(dashboard.stepper, "open", tab="Bot’s decision")
            assert shown(dashboard.stepper)["title"].startswith("Why Rain")

    asyncio.run(scenario())


@pytest.mark.parametrize("seed", range(6))
def test_no_hidden_card_has_a_say_in_shamano_s(seed):
    start = pg.Shamano(seed=seed).snapshot()
    with displayed(pg.Shamano(start=start)) as dashboard:
        before = picture(dashboard)
    assert before["rows"][0]["share"]
    start["players"][1]["hand"], start["draw_pile"][:7] = start["draw_pile"][:7], start["players"][1]["hand"]
    with displayed(pg.Shamano(start=start)) as dashboard:
        assert picture(dashboard) == before


def test_there_are_none_in_a_task_behind_a_curtain_or_for_a_bot():
    task = pg.load(pg.Eel(seed=1).link(task="Make a line"))
    for game, seats in [
        (task, None),
        (pg.Shamano(seed=1), ["human"] * 4),
        (pg.Shamano(seed=1), ["random"] * 4),
    ]:
        with displayed(game, seats=seats) as dashboard:
            send(dashboard.stepper, "open", tab="Candidates")
            assert shown(dashboard.stepper)["title"] == "No candidates"
            assert not picture(dashboard)


def test_a_move_sends_the_stepper_one_story_though_it_changes_both_tabs():
    game = pg.Shamano(pg.ShamanoRules(players=2), seed=3)
    with displayed(game) as dashboard:
        tabs = set()
        for _ in range(8):
            told = shown(dashboard.stepper)["number"]
            game.play(game.legal_moves()[-1])
            assert shown(dashboard.stepper)["number"] <= told + 1
            tabs.add(shown(dashboard.stepper)["tab"])
        assert len(tabs) == 2
