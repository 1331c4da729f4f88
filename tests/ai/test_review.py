"""The review, against answers that are worked out here in another way."""

import asyncio
import cProfile
import gc
import os
import re
import subprocess
import sys
from functools import cache
from random import Random

import param
import pytest

import playground as pg
from playground.ai.engine.negamax import Entry
from playground.ai.review.exhaustive import ListedPosition
from playground.ai.review.queue import QueuedReview
from playground.ai.review.review import Review, finished
from playground.ai.review.words import Scale
from playground.games.carjam.bots.review import JamReviewer
from playground.games.carjam.bots.solver import solve
from playground.runtime import background
from tests.ai.games import Crosses, Heap, written
from tests.ui.harness import until

SMALL = pg.CarJamRules(rows=3, cols=4, characters=15, gaps=1, slots=3, tangle=0.3)


def after(game, *entries):
    for entry in entries:
        game.play(entry)
    return game


def played(game, bot, moves=10**6):
    while not game.over and len(game.history) < moves:
        game.play(game.decide(bot).move)
    return game


def lost_jam():
    return played(played(pg.CarJam(seed=1), "solver", moves=10), "random")


def winnable(jam):
    return jam.outcome == "won" or any(winnable(jam.after(tap)) for tap in jam.legal_moves())


@pytest.mark.parametrize("seed", range(8))
def test_each_tap_and_help_of_a_small_jam_is_judged_as_trying_every_order_would(seed):
    game, rng = pg.CarJam(SMALL, seed=seed), Random(seed)
    for _ in range(14):
        if game.position.outcome != "won":
            game.play("continue" if game.over else rng.choice([*game.legal_moves() * 4, "delete"]))
    before = game.record()
    table = game.review().table
    assert game.record() == before
    positions = [frame.position for frame in game.timeline.frames]
    wins = [solve(jam).verdict == "win" if not jam.over else jam.outcome == "won" for jam in positions]
    assert list(table.ply) == list(range(1, len(positions)))
    assert list(table.move) == game.history
    assert list(table.prospects) == wins[1:]
    assert list(table.loss) == [wins[n - 1] and not wins[n] for n in table.ply]
    assert set(table.basis) == {"proved"}
    for row in table[table.loss > 0].itertuples():
        assert winnable(positions[row.ply - 1].after(row.best))
    assert game.review().turning_point == (None if wins[-1] else table.ply[table.loss > 0].max())


def test_the_turning_point_of_a_full_sized_jam_comes_before_its_end():
    game = lost_jam()
    review = game.review()
    ply, frames = review.turning_point, game.timeline.frames
    assert ply < len(game.history)
    assert [solve(frames[n].position).verdict for n in (ply - 1, ply)] == ["win", "no win"]
    better = review.why(ply)
    assert solve(frames[ply - 1].position.after(better.move)).verdict == "win"
    assert "every order jams" in better.steps[0].text
    assert repr(review).startswith(f"Move {ply}: sending ")
    with pytest.raises(ValueError, match=f"The mistakes are at {ply}"):
        review.why(ply + 1)


def test_what_the_budget_does_not_reach_is_not_proved(monkeypatch):
    monkeypatch.setattr("playground.games.carjam.bots.review.ROUNDS", [(1, 1)])
    monkeypatch.setattr(JamReviewer, "budget", 0)
    review = played(pg.CarJam(seed=1), "random").review()
    assert review.turning_point is None
    assert review.table.basis[0] == "not proved"
    assert review.table.loss[review.table.basis == "not proved"].isna().all()
    assert "Not proved" in repr(review)


def test_a_rule_change_that_loses_the_game_is_named_and_no_move_is_blamed():
    game = played(pg.CarJam(pg.CarJamRules(tangle=0.8), seed=0), "solver", moves=2)
    game.rules.slots = 1 + len(game.position.waiting)
    assert solve(game.position).verdict == "no win"
    review = played(game, "greedy").review()
    assert review.turning_point is None
    assert not review.table.loss.any()
    assert 3 not in list(review.table.ply)
    assert "The rule change after move 2" in repr(review)


def test_only_the_entries_in_effect_of_the_deal_in_play_are_reviewed():
    game = Heap()
    assert (game.review().turning_point, len(game.review().table)) == (None, 0)
    assert repr(game.review()) == "No move has been made yet."
    after(game, "take 3", "deal 5", "take 2", "take 3")
    assert game.review().table[["ply", "seat", "best", "loss"]].to_numpy().tolist() == [
        [3, 0, "take 1", 1],
        [4, 1, "take 3", 0],
    ]
    assert str(game.review()).splitlines()[0] == (
        "Move 1: “take 2” turned a win into a loss for you. “take 1” would have led to a win."
    )
    game.undo()
    assert (list(game.review().table.ply), game.review().turning_point) == ([3], 3)
    with pytest.raises(ValueError, match="The seat"):
        game.review(seat=2)


def test_the_turning_point_is_a_mistake_that_was_not_given_back():
    game = after(Heap(Heap.Rules(pile=9)), "take 2", "take 1", "take 1", "take 1", "take 1", "take 3")
    assert list(game.review().table.loss) == [1, 1, 1, 0, 0, 0]
    assert game.review().turning_point == 3


def test_an_edge_in_answer_to_the_centre_throws_away_half_a_point():
    review = after(Crosses(), 4, 1, 0, 8, 6, 3, 2).review()
    assert list(review.table.loss) == [0, 0.5, 0, 0, 0, 0, 0]
    assert review.turning_point == 2
    assert review.table.best[1] in ("0", "2", "6", "8")
    assert len(review.why(2).steps) == 9
    assert "turned a draw into a loss for seat 1" in str(review)


@pytest.mark.parametrize("seed", range(4))
def test_a_bad_gamble_is_a_mistake_however_it_falls(seed):
    game = written([0, [[10, 0], [6]]])
    game = after(type(game)(start=game.snapshot(), seed=seed), 0)
    (row,) = game.review().table.itertuples()
    assert (row.best, row.loss, row.luck, row.basis) == ("1", 1, game.position.tree - 5, "proved")
    assert "cut your expected result from 6 points to 5 points" in str(game.review())


def test_an_even_chance_is_not_called_a_draw():
    class Toss(Doors):
        class Engine(pg.Position):
            seats = 2

            @classmethod
            def deal(cls, rules, rng):
                return cls(rules, ended=False, winner=None)

            def legal_moves(self):
                return [] if self.ended else ["win", "toss", "draw"]

            def apply(self, move, rng):
                self.ended, self.winner = True, rng.choice({"win": [0], "toss": [0, 1], "draw": [None]}[move])

    text = str(after(Toss(seed=1), "toss").review())
    assert "“toss” cut your chance of winning from 100% to 50%" in text
    assert "A draw counts as 50% of a win." in text


@pytest.mark.parametrize(
    ("value", "proved", "estimated"),
    [
        (1, "100%", "nearly 100%"),
        (0.999, "nearly 100%", "nearly 100%"),
        (0.444, "44%", "about 44%"),
        (0, "0%", "nearly 0%"),
    ],
)
def test_a_chance_is_certain_only_if_it_is_proved(value, proved, estimated):
    assert (Scale(None).amount(value), Scale(None).amount(value, estimated=True)) == (proved, estimated)


class Pig(pg.Game):
    """Its positions come round again, whenever both players roll a 1."""

    class Engine(pg.Position):
        seats = 2

        @classmethod
        def deal(cls, rules, rng):
            return cls(rules, scores=[0, 0], pot=0, turn=0, winner=None)

        def legal_moves(self):
            return [] if self.winner is not None else ["roll", "hold"][: 1 + bool(self.pot)]

        def apply(self, move, rng):
            die = rng.randint(1, 3) if move == "roll" else 0
            self.pot = 0 if die == 1 else self.pot + die
            if self.scores[self.turn] + self.pot >= 7:
                self.winner = self.turn
            elif die < 2:
                self.scores[self.turn] += self.pot
                self.pot, self.turn = 0, 1 - self.turn


@cache
def pig(mine, theirs, pot, move=None, depth=60):
    if mine + pot >= 7 or not depth:
        return 1.0
    if move == "hold":
        return 1 - pig(theirs, mine + pot, 0, None, depth - 1)
    if move == "roll":
        kept = sum(pig(mine, theirs, pot + die, None, depth - 1) for die in (2, 3))
        return (kept + 1 - pig(theirs, mine, 0, None, depth - 1)) / 3
    return max(pig(mine, theirs, pot, each, depth) for each in ["roll", "hold"][: 1 + bool(pot)])


def test_a_dice_game_that_can_go_on_for_ever_is_solved():
    game = played(Pig(seed=2), "random")
    table = game.review().table
    assert table.loss.any()
    for row, frame in zip(table.itertuples(), game.timeline.frames, strict=False):
        state = (frame.position.scores[row.seat], frame.position.scores[1 - row.seat], frame.position.pot)
        assert (row.basis, row.loss) == (
            "proved",
            pytest.approx(pig(*state) - pig(*state, row.move), abs=1e-6),
        )
    skill = sum(loss if seat else -loss for seat, loss in zip(table.seat, table.loss, strict=True))
    assert pig(0, 0, 0) + skill + table.luck.sum() == pytest.approx(game.position.returns()[0], abs=1e-5)


class Doors(pg.Game):
    """Each door pays with its own chance, which cannot be listed. The first pays `bonus` more often."""

    class Rules(pg.Rules):
        bonus = param.Number(0.0)

    class Engine(pg.Position):
        @classmethod
        def deal(cls, rules, rng):
            return cls(rules, won=None)

        def legal_moves(self):
            return list(range(12)) if self.won is None else []

        def apply(self, move, rng):
            rolls = [float(rng.random()) for _ in range(12)]  # which cannot be listed
            self.won = rolls[move] < 0.4 + (self.rules.bonus if move == 0 else 0)


def test_the_luckiest_of_many_equal_moves_is_not_better_and_a_better_one_is_found():
    class Fussy(Doors):
        class Reviewer(pg.Reviewer):
            noticeable = 0

    assert not any(after(Fussy(), door).review().mistakes for door in (1, 5, 9))
    (row,) = after(Doors(Doors.Rules(bonus=0.4)), 5).review().table.itertuples()
    assert (row.best, row.basis) == ("0", "estimated")
    assert row.low < 0.4 < row.high


def test_a_game_may_bring_its_own_proof():
    class Large(Heap):
        class Reviewer(pg.Reviewer):
            def prove(self, heap):
                wins = heap.left % 4 != 0
                return [wins == (seat == heap.turn) for seat in (0, 1)], f"take {heap.left % 4 or 1}"

    game = after(Large(Heap.Rules(pile=10**9 + 1)), "take 2", "take 3")
    assert (list(game.review().table.best), game.review().turning_point) == (["take 1", "take 3"], 1)
    Large.Reviewer.prove = lambda self, heap: 1
    with pytest.raises(ValueError, match="prove must give None, or"):
        game.review()


def duel(hidden):
    players = [
        {"shaman": "wind", "hand": ["R9", "R1", "B2"], "health": 3},
        {"shaman": "fire", "hand": hidden, "health": 9},
    ]
    pile = [card for card in ["R8", "R7", "G3", "Y4", "B5", "G6", "R6", "Y2"] if card not in hidden]
    return pg.Shamano(start={"players": players, "top": "R5", "draw_pile": pile})


def test_a_missed_knock_out_is_found_from_what_its_player_could_see():
    one, other = (after(duel(hand), "play R1 at 1").review() for hand in (["R8", "R7"], ["G3", "Y4"]))
    assert (one.turning_point, one.table.best[0]) == (1, "play R9 at 1")
    assert one.table.equals(other.table)
    assert re.match(
        r"Move 1: red 1 at Fire cut your chance of winning from 100% to about \d+%\. "
        r"Red 9 at Fire would have won\.",
        str(one),
    )
    assert not re.search(r"\d\.\d|R\d", " ".join(step.text for step in one.why(1).steps))


def test_shamanos_strongest_bot_makes_hardly_any_mistake():
    rules = pg.ShamanoRules(players=2, hand_size=4, max_health=10)
    reviews = [played(pg.Shamano(rules, seed), pg.bot("mcts", playouts=300)).review() for seed in range(2)]
    assert sum((review.table.basis == "estimated").sum() for review in reviews) > 8
    assert sum(len(review.mistakes) for review in reviews) <= 1


def test_a_sample_deals_afresh_the_card_that_another_seat_has_just_drawn():
    game = pg.Shamano(seed=0)
    while not game.position.drawn:
        game.play("draw")
    watcher = (game.turn + 1) % 4
    worlds = [game.position.sample(watcher, Random(n)) for n in range(10)]
    assert len({world.drawn for world in worlds}) > 1
    for world in worlds:
        assert world.seen_by(watcher) == game.position.seen_by(watcher)
        assert world.drawn in world.players[world.turn].hand


def test_eels_own_bot_makes_no_mistake_and_a_line_missed_at_the_last_moment_is_one():
    game = played(pg.Eel(pg.EelRules(lines_to_finish=2), seed=3), "beam")
    assert not game.review().mistakes
    moves, last = len(game.history), game.history[-1]
    game.undo()
    game.rules.move_limit = moves
    game.play(next(move for move in game.legal_moves() if game.position.after(move, Random(0)).lines < 2))
    review = game.review()
    assert (review.turning_point, review.table.loss.iloc[-1]) == (moves + 1, 1)
    assert review.table.best.iloc[-1] == last


def test_the_same_game_has_the_same_review_in_another_process_that_has_no_pandas():
    game = after(duel(["R8", "R7"]), "play R1 at 1")
    code = "import sys; sys.modules['pandas'] = None; import playground as pg; "
    code += "print(pg.load(sys.argv[1]).review())"
    environment = os.environ | {"PYTHONHASHSEED": "7", "PYTHONUTF8": "1"}
    printed = subprocess.check_output([sys.executable, "-c", code, game.link()], env=environment)
    assert printed.decode().splitlines() == repr(game.review()).splitlines()


def test_a_moves_text_stays_text_in_a_notebook():
    class Marked(pg.Game):
        class Engine(Heap.Engine):
            def legal_moves(self):
                return [f"<b>{n}" for n in (1, 2, 3) if n <= self.left]

        Rules = Heap.Rules

    html = after(Marked(), "<b>2").review()._repr_html_()
    assert "&lt;b&gt;1" in html
    assert "<b>2" not in html


def test_without_threads_it_fills_in_between_turns_of_the_event_loop_and_can_be_cancelled(monkeypatch):
    monkeypatch.setattr("playground.ai.review.queue.PIECE_SECONDS", 0)

    async def story():
        game = played(pg.CarJam(seed=1), "greedy")
        review, ends = Review(game, game.timeline), []
        running = QueuedReview(review.work(), lambda: None, ends.append)
        running.start()
        await until(lambda: len(review.moments) > 2)
        running.cancel()
        so_far = len(review.moments)
        for _ in range(200):
            await asyncio.sleep(0)
        assert (len(review.moments), review.done, ends) == (so_far, False, [])

    with background.all_inline():
        asyncio.run(story())


def counting(name, log, pieces):
    for _ in range(pieces):
        log.append(name)
        yield


def test_reviews_go_one_after_another_and_before_what_nobody_asked_for(monkeypatch):
    monkeypatch.setattr("playground.ai.review.queue.PIECE_SECONDS", -1)
    monkeypatch.setattr("playground.ai.review.queue.QUICK_SECONDS", 0)

    async def story():
        log, ends, places = [], [], []
        queue = {
            name: QueuedReview(
                counting(name, log, 3), lambda: places.append(queue["c"].ahead), ends.append, name != "w"
            )
            for name in "awbxc"
        }
        for running in queue.values():
            running.start()
        queue["x"].cancel()
        await until(lambda: len(ends) == 4)
        assert "".join(log) == "aaabbbcccwww"
        assert list(dict.fromkeys(places)) == [2, 1, 0]

    asyncio.run(story())


def test_a_quick_review_waits_for_no_slow_one_and_an_endless_one_gives_way(monkeypatch):
    monkeypatch.setattr("playground.ai.review.queue.PIECE_SECONDS", -1)

    async def story():
        ends = []
        endless, quick, slow = (
            QueuedReview(counting("", [], pieces), lambda: None, ends.append) for pieces in (10**9, 0, 5)
        )
        endless.seconds = slow.seconds = 1
        for running in (endless, slow, quick):
            running.start()
        await until(lambda: ends)
        assert ends == [quick.answer]
        endless.seconds = 61
        await until(slow.answer.done)
        with pytest.raises(ValueError, match="stopped after 60 seconds, since others are waiting"):
            endless.answer.result()

    asyncio.run(story())


@pytest.mark.parametrize("to_the_end", [True, False])
def test_a_review_keeps_no_solved_positions_once_it_has_ended_or_been_dropped(to_the_end):
    def solved():
        gc.collect()
        return sum(type(each) in (ListedPosition, Entry) for each in gc.get_objects())

    game = after(Heap(), "take 2", "take 1")
    review, before = Review(game, game.timeline), solved()
    work = review.work()
    while not review.moments:
        next(work)
    assert solved() > before
    finished(work) if to_the_end else work.close()
    assert solved() <= before


def test_ten_times_the_moves_take_about_ten_times_the_steps_to_put_into_words():
    def calls(moves):
        review = after(Heap(Heap.Rules(pile=moves + 1)), *["take 1"] * moves).review()
        with cProfile.Profile() as profile:
            str(review)
        return sum(each.callcount for each in profile.getstats())

    assert calls(400) < 12 * calls(40)
