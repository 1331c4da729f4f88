import pytest

import playground as pg
from playground.games.eel.career import STAGES, Career, rating
from playground.games.eel.view.board import EXAMPLES, career_in
from playground.ui.profile import Profile
from tests.eel.test_engine import ONE_AWAY
from tests.examples import played
from tests.ui.harness import displayed, send, shown


def finished(stage, a_line, **rules):
    start = {"board": ONE_AWAY, "lines": 24, "score": round(24 * a_line, 1)}
    return pg.Eel(pg.EelRules(**STAGES[stage].rules() | rules), start=start).position


@pytest.mark.parametrize("stage", range(6))
def test_ratings_run_between_the_stages_thresholds(stage):
    poor, incredible = STAGES[stage].poor, STAGES[stage].incredible
    scores = [poor - 0.1, poor + 0.1, (poor + incredible) / 2 + 0.1, incredible + 0.1]
    assert [rating(finished(stage, score)) for score in scores] == ["Booched", "Poor", "Good", "Incredible"]


@pytest.mark.parametrize(("a_line", "rounds"), [(-50, 4), (50, 2)])
def test_good_ratings_move_up_sooner(a_line, rounds):
    career, stages = Career(), []
    for seed in range(rounds):
        career = career.after(finished(0, a_line), seed)
        stages.append(career.stage)
    assert stages == [0] * (rounds - 1) + [1]


def test_a_round_counts_once_and_only_under_the_stages_rules():
    career = Career().after(finished(0, 50), 7)
    assert career.after(finished(0, 50), 7) == career.after(finished(0, 50, lines_to_finish=1), 8) == career


def test_the_stage_is_kept_in_the_profile():
    Profile(local=True).note("eel", {"stage": 0, "merit": 3, "seeds": []})
    game = pg.Eel(pg.EelRules(**STAGES[0].rules()), seed=1)
    with displayed(game) as dashboard:
        while not game.over:
            send(dashboard.board, "move", move=str(game.decide("beam").move), revision=game.revision)
        assert shown(dashboard.board)["scene"]["career"]["promoted"]
        assert shown(dashboard.board)["scene"]["career"]["counts"]
        assert (
            sum(points for _, points in shown(dashboard.board)["scene"]["end"]["breakdown"])
            == game.position.score
        )
        send(dashboard.board, "deal", career=True)
    assert (career_in(Profile(local=True)).stage, game.rules.kinds, game.over) == (1, 3, False)


def test_the_board_says_when_a_round_has_left_the_career():
    Profile(local=True).note("eel", {"stage": 0, "merit": 0, "seeds": []})
    game = pg.Eel(pg.EelRules(**STAGES[0].rules()), seed=1)
    with displayed(game) as dashboard:
        for moves, counts in [(0, True), (1, False)]:
            game.rules.holes = True
            played(game, moves, "random").rules.holes = False
            assert shown(dashboard.board)["scene"]["career"]["counts"] == counts


def test_a_double_click_is_one_shift_and_no_error():
    game = pg.Eel(start={"board": ONE_AWAY})
    with displayed(game) as dashboard:
        for revision in [game.revision] * 2:
            send(dashboard.board, "move", move="row 1 left", revision=revision)
    assert (game.history, dashboard.state) == (["row 1 left"], "")


@pytest.mark.parametrize(
    ("name", "lines", "reason"),
    [
        ("Lines", 1, "no wilds"),
        ("Immovables", 1, "line"),
        ("Buckets", 2, "spilled line"),
        ("Holes", 1, "Hole and line"),
    ],
)
def test_each_example_shows_what_it_says(name, lines, reason):
    game = EXAMPLES[name].game(pg.Eel)
    game.play(EXAMPLES[name].move)
    assert game.position.lines == lines
    assert reason in [event.get("reason") for event in game.position.events]


def test_the_look_is_kept_in_the_profile():
    with displayed(pg.Eel()) as dashboard:
        send(dashboard.board, "look", name="Tailoring")
        send(dashboard.board, "look", name="Plumbing")
        assert "no look 'Plumbing'" in shown(dashboard)["notice"]
    with displayed(pg.Eel()) as dashboard:
        assert shown(dashboard.board)["scene"]["look"] == "Tailoring"
