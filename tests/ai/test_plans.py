"""Planning and learning, against the textbook's figures and Gymnasium's tables."""

import pickle
from itertools import count

import gymnasium
import numpy as np
import pytest

import playground as pg
from playground.ai.engine.quick_sweeps import Sweeper, as_table
from playground.ai.value_iteration import value_iteration as on_the_projector
from playground.examples import ConnectFour, Gridworld, NoughtsAndCrosses, Pig, SealedBids

pytestmark = pytest.mark.usefixtures("own_games")
PLANNERS = pytest.mark.parametrize("planner", [pg.value_iteration, pg.policy_iteration])


def at(row, col, game=None):
    return Gridworld(start=(game or Gridworld()).snapshot() | {"row": row, "col": col})


def walked(plan, game):
    cells = []
    while not game.over and len(cells) < 30:
        game.play(game.decide(plan).move)
        cells.append((game.position.row, game.position.col))
    return cells


@PLANNERS
def test_the_textbooks_world(planner):
    plan = planner(Gridworld())
    assert [round(plan.value(at(0, col)), 3) for col in range(4)] == [0.812, 0.868, 0.918, 0]
    assert [plan.move(at(2, col)) for col in range(4)] == ["up", "left", "left", "left"]
    assert plan.q(at(0, 2))["right"] == pytest.approx(plan.value(at(0, 2)))


@pytest.mark.parametrize(
    "game",
    [Gridworld(Gridworld.Rules.preset("bridge")), Pig(Pig.Rules(target=10, sides=3))],
    ids=lambda game: game.key,
)
@pytest.mark.parametrize("discount", [0.9, 1])
def test_the_quick_sweeps_are_those_on_the_projector(game, discount):
    process = pg.value_iteration(game, discount).process
    pairs = list(zip(on_the_projector(process, discount), Sweeper(process, discount).sweeps(), strict=False))
    assert len(pairs) > 3
    assert all(np.allclose(as_table(clear), quick) for clear, (quick, _) in pairs)


def from_gymnasium(table, first):
    class Toy(pg.Position):
        counters = ("score",)

        def legal_moves(self):
            return [] if self.done else list(table[self.at])

        def apply(self, move, rng):
            ways = table[self.at][move]
            _, at, reward, self.done = rng.choices(ways, [way[0] for way in ways])[0]
            self.at, self.score = int(at), self.score + reward

    return Toy(pg.Rules().frozen(), at=first, done=False, score=0)


@PLANNERS
@pytest.mark.parametrize(("name", "first"), [("FrozenLake8x8-v1", 0), ("CliffWalking-v1", 36)])
def test_the_values_solve_gymnasiums_tables(planner, name, first):
    table = gymnasium.make(name).unwrapped.P
    values = np.zeros(len(table))
    for _ in range(250):
        values = np.array(
            [
                max(
                    sum(p * (r + 0.9 * values[s] * (not end)) for p, s, r, end in ways)
                    for ways in moves.values()
                )
                for moves in table.values()
            ]
        )
    plan = planner(from_gymnasium(table, first), 0.9)
    found = {each.at: plan.value(each) for each in plan.states.positions if not each.done}
    assert len(found) > 30
    assert found == pytest.approx({state: values[state] for state in found}, abs=1e-6)


@PLANNERS
def test_with_two_seats_a_value_is_the_movers(planner):
    assert planner(pig := Pig(Pig.Rules(target=10))).value(pig) == pytest.approx(0.7094, abs=5e-5)
    game = NoughtsAndCrosses()
    for move in (4, 1, 0):
        game.play(move)
    plan = planner(game.position, 0.5)
    assert plan.value(game) == 0
    game.play(8)
    assert plan.value(game) == 0.25


class Walk(pg.Position):
    @classmethod
    def deal(cls, rules, rng):
        return cls(rules, at=0, won=False)

    def legal_moves(self):
        return [] if self.won else ["back", "on"]

    def apply(self, move, rng):
        self.at = max(0, self.at + (1 if move == "on" else -1))
        self.won = self.at == 3

    def picture(self):
        return pg.board([["A" if n == self.at else "." for n in range(4)]])


def walking(**members):
    return type("Walking", (pg.Game,), {"Engine": type("Walker", (Walk,), members)})()


@PLANNERS
def test_undiscounted_it_does_not_put_a_win_off(planner):
    game = walking()
    plan = planner(game, 1)
    for _ in range(3):
        game.play(game.decide(plan).move)
    assert (game.over, plan.move(game)) == (True, None)


def counting(self, move, rng):
    self.at, self.steps = (self.at + 1) % 3, self.steps + 1


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (ConnectFour, "too many states.* 1,200,000"),
        (lambda: Gridworld(Gridworld.Rules(living_cost=-0.1)), "do not settle.* discount below 1"),
        (lambda: walking(apply=lambda self, move, rng: setattr(self, "at", rng.gauss())), "only be sampled"),
        (SealedBids, "hides something"),
        (lambda: walking(seats=3), "one seat or two"),
        (lambda: walking(counters=("nothing",)), "must name attributes"),
        (
            lambda: walking(
                seats=2,
                apply=lambda self, move, rng: vars(self).update(won=True, at=move == "on"),
                returns=lambda self: [self.at, 0],
            ),
            "opposed seats",
        ),
        (
            lambda: walking(
                deal=classmethod(lambda cls, rules, rng: cls(rules, at=0, won=False, steps=0)), apply=counting
            ),
            r'counters = \("steps",\)',
        ),
        (lambda: pg.load(Gridworld().link(task="Find the way")), "locked"),
    ],
)
def test_a_refusal_names_its_cause(game, cause):
    with pytest.raises(ValueError, match=cause):
        pg.value_iteration(game())


def test_a_step_is_one_sweep_and_shows_its_arithmetic():
    plan = pg.value_iteration(Gridworld())
    state = plan.state_of(at(0, 2))
    assert [round(plan.value_at(step, state), 3) for step in range(3)] == [0, 0.76, 0.832]
    assert plan.working(2, state).line == (
        "“right”: 0.8 × (0.96 + 1 × 0) + 0.1 × (−0.04 + 1 × 0.76) + 0.1 × (−0.04 + 1 × −0.04) = 0.832"
    )
    assert [plan.picture(step).svg.count('class="arrow"') for step in (1, len(plan.steps))] == [0, 9]


def test_on_a_board_of_ones_own_an_arrow_points_where_its_move_leads():
    assert pg.value_iteration(walking(), 0.9).picture().svg.count("rotate(0)") == 3


def test_any_other_game_is_drawn_state_by_state():
    svg = pg.value_iteration(Pig(Pig.Rules(target=10))).picture().svg
    assert (svg.count("<image"), "best: roll" in svg, ">0.709<" in svg) == (6, True, True)


def test_as_a_bot_it_follows_the_rules_and_can_leave_a_worker():
    game = at(2, 2)
    assert game.decide().move == "left"
    game.rules.living_cost = 2
    decision = pickle.loads(pickle.dumps(game.decide()))
    assert (decision.move, decision.picture(2).svg) == ("right", game.decide().picture(2).svg)


def test_q_learning_finds_the_planners_values_and_the_same_seed_learns_the_same():
    learnt, again, other = (pg.q_learning(Gridworld(), 2500, epsilon=0.5, seed=seed) for seed in (1, 1, 2))
    plan = pg.value_iteration(Gridworld())
    for cell in [(2, 0), (1, 0), (0, 0), (0, 1), (0, 2)]:
        assert learnt.value(at(*cell)) == pytest.approx(plan.value(at(*cell)), abs=0.05)
    assert learnt.returns == again.returns != other.returns
    assert learnt.optimum == pytest.approx(plan.value(Gridworld()))


def test_on_the_cliff_the_two_take_their_different_paths():
    cliff = Gridworld.Rules.preset("cliff")
    bold, careful = (
        walked(learn(Gridworld(cliff), 1000, seed=1), Gridworld(cliff)) for learn in (pg.q_learning, pg.sarsa)
    )
    assert bold == [*((2, col) for col in range(8)), (3, 7)]
    assert careful[-1] == (3, 7)
    assert not {(2, 3), (2, 4)} & set(careful)


def test_its_steps_are_single_updates_and_then_episodes():
    learnt = pg.q_learning(Gridworld(), 60, discount=0.9, epsilon=0.5, rate=0.5, seed=1)
    texts = [step.text for step in learnt.steps]
    assert texts[1].endswith("Q ← 0 + 0.5 × (−0.04 + 0.9 × 0 − 0) = −0.02.")
    assert texts[-1].startswith("Episode 60: ")
    explored = next(number for number, text in enumerate(texts) if "explores" in text)
    assert 'stroke-dasharray="7 4"' in learnt.picture(explored + 1).svg
    assert sorted(learnt.q_at(1, 0)) == [-0.02, 0, 0, 0]


def test_it_learns_from_a_persons_moves():
    game = Gridworld(Gridworld.Rules(noise=0, living_cost=0))
    for seed in (1, 2):
        for move in ("up", "up", "right", "right", "right"):
            game.play(move)
        game.deal(seed)
    for plan in (
        pg.q_learning(game, 0, rate=0.5),
        game.decide(pg.bot("q_learning", episodes=0, rate=0.5)).plan,
    ):
        assert [plan.value(at(0, col)) for col in range(3)] == [0, 0.25, 0.75]


def test_an_interrupt_keeps_what_was_learnt():
    moves = count()

    def apply(self, move, rng):
        if next(moves) > 300:
            raise KeyboardInterrupt
        Walk.apply(self, move, rng)

    learnt = pg.q_learning(game := walking(apply=apply), 10_000)
    assert (learnt.partial, learnt.move(game)) == (True, "on")
