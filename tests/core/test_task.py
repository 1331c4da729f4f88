import pytest

import playground as pg
from playground.core.ending import has_won
from tests.examples import played


@pytest.fixture
def game():
    game = played(pg.CarJam(seed=7), 5)
    game.undo()
    game.play("delete")
    return game


def test_a_task_starts_at_its_moment_and_gives_away_nothing_later(game):
    before = game.record()
    task = pg.load(game.link(task=" Win in <b>five</b>\ntaps & “no” more ", at=2))
    assert task.task.text == "Win in <b>five</b> taps & “no” more"
    assert task.lines == [game.history[:2]]
    assert task.snapshot() == game.timeline.frames[2].snapshot()
    assert (game.task, game.record()) == (None, before)
    assert pg.load(game.link(at=2)).lines == game.lines


def test_the_lock_holds_in_every_copy(game, tmp_path):
    task = pg.load(game.link(task="Win"))
    task.save(tmp_path / "task.json")
    for twin in (task, task.copy(), pg.load(task.link()), pg.load(tmp_path / "task.json")):
        before = twin.record()
        for refused in (
            lambda game: setattr(game.rules, "slots", 7),
            lambda game: game.play("set slots 7"),
            lambda game: game.play("unlock"),
            lambda game: game.what_if(slots=7),
            lambda game: game.change_seat(0, "greedy"),
            lambda game: game.take_seats(["greedy"]),
            lambda game: game.dashboard(seats=["greedy"]),
            lambda game: game.dashboard(reveal=True),
            pg.tree_lab,
            pg.CarJam.deal,
            pg.CarJam.decide,
        ):
            with pytest.raises(ValueError, match=r"is a task, so .* locked"):
                refused(twin)
        twin.undo()
        twin.seek(0)
        assert (twin.record(), twin.rules.slots, twin.task.text) == (before, 5, "Win")
        twin.play(twin.legal_moves()[0])
        twin.undo()
        assert twin.history == game.history


def test_no_bot_is_simulated_from_a_tasks_position(game):
    task = pg.load(pg.CarJam(start=game.snapshot()).link(task="Win"))
    with pytest.raises(ValueError, match="is a task"):
        pg.simulate(task, games=1)


def test_a_task_shows_only_its_own_seats_hand():
    game = pg.Shamano(pg.ShamanoRules(players=2), seed=1)
    game.take_seats(["eager", "human"])
    task = pg.load(game.link(task="Win"))
    for refused in (lambda: task.picture(0), lambda: task.dashboard(seats=["human", "human"])):
        with pytest.raises(ValueError, match="is a task"):
            refused()
    assert (task.picture().svg, task.human_seats) == (game.picture(1).svg, [1])
    assert task.dashboard(seats=["eager", "human"]).board.viewer() == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "a line of text"),
        (" ", "a line of text"),
        (5, "a line of text"),
        ("x" * 201, "201 characters; the limit is 200"),
        ("\x1b[2J", "printable"),
        ("\ud800", "printable"),
    ],
    ids=range(6),
)
def test_what_is_no_line_of_text(game, text, cause):
    with pytest.raises(ValueError, match=cause):
        game.link(task=text)


def test_an_accented_letter_counts_once_however_it_is_typed(game):
    assert pg.load(game.link(task="n\u0303" * 200)).task.text == "\xf1" * 200


def test_a_finished_game_is_no_task(game):
    with pytest.raises(ValueError, match="Go back to where it should start"):
        played(game, 100, "random").link(task="Win")


def test_a_task_after_many_deals_holds_its_position_alone():
    game = pg.Shamano(seed=1)
    for seed in range(80):
        game.deal(seed)
    task = pg.load(played(game, 3, "eager").link(task="Win"))
    assert task.history == []
    for each in (game, task):
        each.play(each.legal_moves()[-1])
    assert task.snapshot() == game.snapshot()


def test_a_task_from_a_game_of_bots_seats_a_person_where_the_move_is():
    game = played(pg.Shamano(seed=1), 1, "eager")
    game.take_seats(["eager"] * 4)
    assert pg.load(game.link(task="Win")).human_seats == [game.turn]


def test_who_has_won():
    assert not has_won(pg.CarJam(seed=7).position, [0])
    assert has_won(played(pg.CarJam(seed=7), 100).position, [0])
    assert not has_won(played(pg.CarJam(pg.CarJamRules(slots=2), seed=7), 100, "random").position, [0])
    battle = played(pg.Shamano(seed=1), 1000, "eager").position
    assert [seat for seat in range(4) if has_won(battle, [seat])] == [battle.result()["winner"]]
