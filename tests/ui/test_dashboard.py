import asyncio
import threading
from base64 import b64encode
from random import Random

import panel as pn
import pytest

import playground as pg
from playground.runtime import background
from playground.runtime.pool import BOT_WORKERS
from playground.ui.dashboard import Dashboard
from playground.ui.driver import Driver
from playground.ui.profile import Profile
from tests.examples import SMALL, Pebbles, Pile
from tests.ui.harness import displayed, mounted, send, shown, until


def test_a_game_and_a_search_fit_in_panel_layouts():
    layout = pn.Column(pg.CarJam(), pg.find_path(pg.Grid.from_text(".."), (0, 0), (0, 1)))
    assert [type(child).__name__ for child in layout] == ["Dashboard", "SearchStepper"]


def test_notebooks_share_the_local_profile_and_visitors_have_their_own():
    pg.CarJam().dashboard().board._profile.note("pet", "eel")
    assert pg.CarJam().dashboard().board._profile.recall("pet") == "eel"
    Profile("ab").note("pet", ["cat"])
    assert (Profile("ab").recall("pet"), Profile("cd").recall("pet")) == (["cat"], None)
    unsaved = Profile(None)
    unsaved.note("pet", 1)
    assert (unsaved.recall("pet"), Profile(None).recall("pet")) == (1, None)


def test_two_dashboards_of_one_game_follow_it_and_each_other():
    game = pg.CarJam(start=SMALL)
    with displayed(game) as one, displayed(game) as other:
        send(one.board, "move", move="tap 2 1", revision=game.revision)
        game.rules.slots = 3
        assert shown(other.board)["ply"] == 2
        assert shown(one.rule_panel)["values"]["slots"] == 3
        assert one._driver is other._driver


def test_a_closed_dashboard_leaves_no_watcher_of_its_own():
    game = pg.CarJam(start=SMALL)
    with displayed(game) as dashboard:
        pass
    game.play("tap 2 1")
    assert shown(dashboard.board)["ply"] == 0


def test_a_late_click_is_for_the_character_and_not_the_cell():
    game = pg.CarJam(start={"board": ["RRR", "GBB", "BGG"], "reserve": "YYY", "cars": "BGRY"})
    with displayed(game) as dashboard:
        revision = game.revision
        for cell in ["2 0", "2 0", "1 0", "0 0"]:  # a double click, and two that were blocked when clicked
            send(dashboard.board, "move", move=f"tap {cell}", revision=revision)
    assert (game.history, game.position.waiting) == (["tap 2 0"] * 3, "GR")


def test_a_click_from_before_an_undo_is_refused_aloud():
    game = pg.CarJam(start=SMALL)
    with displayed(game) as dashboard:
        game.play("tap 2 1")
        revision = game.revision
        game.undo()
        send(dashboard.board, "move", move="tap 2 0", revision=revision)
        assert game.history == []
        assert "not played" in shown(dashboard)["notice"]


def test_the_board_takes_only_moves():
    game = pg.CarJam(start=SMALL)
    with displayed(game) as dashboard:
        send(dashboard.board, "move", move="set slots 9", revision=game.revision)
    assert game.history == []


def test_the_last_colour_cannot_be_taken_away():
    game = pg.CarJam(pg.CarJamRules(colors=["red"]))
    with displayed(game) as dashboard:
        send(dashboard.rule_panel, "toggle", name="colors", option="red")
        assert "one or more" in shown(dashboard)["notice"]


def test_a_rule_says_whether_it_would_deal_again_now():
    game = pg.CarJam(seed=7)
    with displayed(game) as dashboard:
        assert {"colors", "rows"} <= set(shown(dashboard.rule_panel)["dealing"])
        game.play(game.legal_moves()[0])
        assert {"colors", "slots"}.isdisjoint(shown(dashboard.rule_panel)["dealing"])


@pytest.mark.parametrize("seats", ["human", ["human"], ["human", "clever"]])
def test_bad_seats_are_refused(seats):
    with pytest.raises(ValueError, match=r"list of 2|no bot 'clever'"):
        Pebbles().dashboard(seats=seats)


def test_a_bot_answers_in_its_seat_but_not_after_an_undo():
    async def scenario():
        game = Pebbles(seed=1)
        with displayed(game) as dashboard:
            send(dashboard.board, "move", move="take 1", revision=game.revision)
            send(dashboard.board, "move", move="take 1", revision=game.revision)
            assert shown(dashboard)["notice"] == "It is a bot's turn."
            await until(lambda: len(game.history) == 2)
            game.undo()
            await until(lambda: not dashboard._driver._tasks)
            assert (len(game.history), dashboard._driver._driving) == (1, False)

    asyncio.run(scenario())


def test_the_plain_board_tells_the_last_move_and_offers_none_in_a_bots_turn():
    game = Pebbles(seed=1)
    with displayed(game) as dashboard:
        assert shown(dashboard.board)["scene"]["moves"]
        game.play("take 1")
        scene = shown(dashboard.board)["scene"]
        assert (scene["moves"], scene["last"]) == ([], "seat 0: take 1")


def test_a_bot_that_repeats_what_was_undone_keeps_the_rest_of_the_game():
    game = pg.CarJam(start=SMALL)
    while not game.over:
        game.play(game.decide().move)
    frames = game.timeline.frames[:]
    game.seek(0)

    async def scenario():
        with displayed(game) as dashboard:
            send(dashboard.coach, "move")
            await until(lambda: game.history)
            assert len(game.timeline.frames) == len(frames)
            dashboard._driver.hurry()
            await until(lambda: game.over)

    asyncio.run(scenario())
    assert game.timeline.now is frames[-1]


def test_a_seated_bot_plays_to_the_end():
    async def scenario():
        game = pg.CarJam(start=SMALL)
        with displayed(game, seats=[pg.bot("solver", budget=999)]) as dashboard:
            await until(lambda: game.over)
            assert shown(dashboard.coach)["bot"] == "solver(budget=999)"
        return game

    assert asyncio.run(scenario()).position.outcome == "won"


def test_the_game_goes_on_while_a_bot_thinks_and_its_late_answer_is_dropped():
    asked, release = threading.Event(), threading.Event()

    def slow(seen, moves, rng):
        asked.set()
        release.wait(30)
        return moves[0]

    async def scenario():
        game = pg.CarJam(start=SMALL)
        with displayed(game) as dashboard:
            dashboard._driver.bot = slow
            send(dashboard.coach, "move")
            await until(asked.is_set)
            assert shown(dashboard.coach)["thinking"]
            send(dashboard.board, "move", move="tap 2 1", revision=game.revision)
            release.set()
            await until(lambda: not dashboard._driver._tasks)
        return game

    assert asyncio.run(scenario()).history == ["tap 2 1"]


def test_quick_requests_for_bot_moves_all_count():
    async def scenario():
        game = pg.CarJam(start=SMALL)
        with displayed(game) as dashboard:
            for _ in range(3):
                send(dashboard.coach, "move")
            await until(lambda: len(game.history) == 3)
            send(dashboard.coach, "hint")
            await until(lambda: shown(dashboard.stepper)["tab"] == "Bot’s decision")
            send(dashboard.board, "move", move=shown(dashboard.board)["hint"], revision=game.revision)
            assert shown(dashboard.stepper)["title"].endswith("found the way")

    asyncio.run(scenario())


@pytest.mark.parametrize("reason", ["closed", "another bot", "paused", "a move"])
def test_a_bot_that_nobody_waits_for_is_stopped(reason):
    began, ended = threading.Event(), threading.Event()

    def endless(seen, moves, rng):
        try:
            began.set()
            while True:
                pass
        finally:
            ended.set()

    async def scenario():
        game = pg.CarJam(start=SMALL)
        with displayed(game, seats=[endless]) as dashboard:
            await until(began.is_set)
            if reason == "another bot":
                send(dashboard.coach, "choose", name="random")
            elif reason == "paused":
                send(dashboard.coach, "autoplay", on=False)
            elif reason == "a move":
                game.play("tap 2 0")
            await until(lambda: reason == "closed" or ended.is_set())
        await until(lambda: ended.is_set() and not dashboard._driver._tasks)
        assert not dashboard._driver.fault

    asyncio.run(scenario())


def test_starting_over_keeps_the_rules():
    game = pg.CarJam(start=SMALL)
    game.play("tap 2 0")
    game.rules.slots = 1
    with displayed(game) as dashboard:
        send(dashboard.board, "deal", again=True)
    assert (game.history, game.position.board) == (["set slots 1"], SMALL["board"])


def test_a_faulty_bot_stops_autoplay_and_is_reported():
    def clumsy(seen, moves, rng):
        raise KeyError("oops")

    async def scenario():
        game = pg.CarJam(start=SMALL)
        with displayed(game, seats=[clumsy]) as dashboard:
            await until(lambda: dashboard.state)
            assert "The bot clumsy raised KeyError" in shown(dashboard)["notice"]
            assert (game.history, shown(dashboard.coach)["running"]) == ([], False)

    asyncio.run(scenario())


class Crumbling(Pile):
    def apply(self, move, rng):
        self.pile = {}[move]


class Crumbs(Pebbles):
    Engine = Crumbling


def test_a_fault_in_somebodys_own_game_is_shown_for_a_click_and_for_a_bot():
    async def scene():
        game = Crumbs(seed=1)
        with displayed(game) as dashboard:
            with pytest.raises(KeyError):
                send(dashboard.board, "move", move="take 1", revision=game.revision)
            assert shown(dashboard)["notice"].startswith("The game raised KeyError: 'take 1', at line")
            send(dashboard.coach, "autoplay", on=True)
            await until(lambda: shown(dashboard)["number"] == 2)
            assert "in Crumbling.apply" in shown(dashboard)["notice"]
            assert not shown(dashboard.coach)["running"]

    asyncio.run(scene())


def test_a_preset_leaves_the_other_rules_alone():
    game = pg.Shamano(pg.ShamanoRules(players=3, shield_duration=5), seed=1)
    with displayed(game) as dashboard:
        send(dashboard.rule_panel, "preset", name="fair start")
        assert game.history == ["set anger true; health_weight 0.0"]
        assert shown(dashboard.rule_panel)["presets"] == {"fair start": True, "vengeance": False}


def test_bots_play_and_a_file_opens_with_no_thread_and_no_process(monkeypatch):
    saved = pg.CarJam(start=SMALL).record().to_json().encode()
    game = pg.CarJam(seed=1)

    async def scene():
        with displayed(game) as dashboard:
            send(dashboard.toolbar, "upload", name="a.json", size=len(saved), content=b64encode(saved))
            await until(lambda: game.position.board == pg.CarJam(start=SMALL).position.board)
            send(dashboard.coach, "autoplay", on=True)
            await until(lambda: game.over)

    monkeypatch.setattr(threading.Thread, "start", lambda thread: pytest.fail("A thread was started."))
    monkeypatch.setattr(BOT_WORKERS, "submit", lambda *task: pytest.fail("A worker was asked."))
    with background.all_inline():
        asyncio.run(scene())
    assert game.position.outcome == "won"


def test_a_served_page_keeps_the_coachs_choices_for_each_game_and_a_notebook_does_not():
    def opened(game, served=True):
        return mounted(Dashboard(Driver(game), served=served, profile=Profile("a chooser")))

    def choices(game, **options):
        with opened(game, **options) as dashboard:
            return [shown(dashboard.coach)[name] for name in ("bot", "speed", "pace")]

    usual = choices(pg.Shamano()), choices(pg.Eel())
    with opened(pg.Shamano()) as dashboard:
        send(dashboard.coach, "choose", name="random")
        send(dashboard.coach, "speed", speed=4)
        send(dashboard.coach, "pace", pace="Step")
    assert choices(pg.Shamano()) == ["random", 4, "Step"]
    assert (choices(pg.Shamano(), served=False), choices(pg.Eel())) == usual

    with opened(pg.Eel()) as dashboard:
        dashboard._driver.bot = pg.bot("beam", width=3)
    assert choices(pg.Eel())[0] == "beam(width=3)"


@pytest.mark.parametrize(
    ("kind", "rule", "values"),
    [(pg.CarJam, "slots", (7, 8)), (pg.Eel, "patience", (3, 9)), (pg.Shamano, "damage_multiplier", (1, 2))],
)
def test_a_board_that_has_followed_a_game_shows_what_a_new_one_would(kind, rule, values):
    """Much is kept from one move to the next, to spare the server."""
    game, rng = kind(seed=2), Random(2)
    others = [game.undo, game.redo, lambda: game.set(**{rule: rng.choice(values)})]
    with displayed(game) as dashboard:
        for step in range(1, 101):
            if game.over or step == 70:
                game.deal(step)
            elif rng.random() < 0.2:
                rng.choice(others)()
            else:
                game.play(rng.choice(game.legal_moves()))
            frames = game.timeline.frames[: game.timeline.cursor + 1]
            assert game.timeline.last_deal() == max(n for n, frame in enumerate(frames) if frame.dealt)
            assert (game.turn, game.over) == (game.position.turn, game.position.over)
            assert game.rules.frozen() == game.position.rules
            if step % 20 == 0:
                with displayed(kind.from_record(game.record())) as fresh:
                    assert shown(dashboard.board)["scene"] == shown(fresh.board)["scene"]
