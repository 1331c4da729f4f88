"""Still pictures of the three games and of path searches, and the ways to them."""

import base64
import re
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest

import playground as pg
from playground.cli import main
from playground.drawing.pictures import svg_of
from playground.examples import NoughtsAndCrosses
from playground.games.shamano.picture import picture_of
from playground.pathfinding.settings import ALGORITHMS
from playground.ui.timeline.lines import compared

GRID = pg.Grid("....\n.#5.\n.#..")
HOSTILE = '<script>&"\x00'


def texts(picture):
    root = ElementTree.fromstring(str(picture))
    tags = {element.tag.rpartition("}")[2] for element in root.iter()}
    assert tags <= {"svg", "title", "g", "rect", "path", "text", "circle", "ellipse", "polygon"}
    assert not re.search(r"\bnan\b|\binf\b|np\.", str(picture))
    return [element.text for element in root.iter() if element.tag.endswith("}text")]


def played(game, moves):
    rng = Random(1)
    while not game.over and len(game.history) < moves:
        game.play(rng.choice(game.position.legal_moves()))
    return game


def sent_by(part, monkeypatch):
    messages = []
    monkeypatch.setattr(type(part), "send_message", lambda self, message: messages.append(message))
    return messages


@pytest.mark.parametrize("kind", [pg.CarJam, pg.Eel, pg.Shamano])
def test_a_game_is_drawn_at_every_move_and_each_move_shows(kind):
    frames = played(kind(seed=2), 25).timeline.frames
    pictures = [svg_of(frame.position, 0) for frame in frames]
    assert all(map(texts, pictures))
    assert len(set(pictures)) > 0.8 * len(frames)


def test_a_battle_is_drawn_the_same_wherever_the_hidden_cards_lie():
    for frame in played(pg.Shamano(seed=4), 200).timeline.frames[::7]:
        battle = frame.position
        for seat in range(battle.seats):
            assert battle.picture(seat) == battle.sample(seat, Random(5)).picture(seat)
    battle = pg.Shamano(seed=4).position
    assert battle.picture(1) != battle.sample(0, Random(5)).picture(1)


def test_ones_own_shaman_is_drawn_with_its_name():
    class Frosty(pg.Shamano):
        shamans = (pg.Shaman("frost", like="rain"),)

    game = Frosty(Frosty.Rules(shamans=["frost", "wind", "fire", "thunder"]), seed=1)
    assert "Frost’s hand" in texts(game.picture())


@pytest.mark.parametrize("kind", [pg.CarJam, pg.Eel, pg.Shamano])
def test_a_dashboard_draws_no_picture_until_one_is_asked_for(kind, monkeypatch):
    game = kind(seed=1)
    game.take_seats(["human"] * game.position.seats)
    drawn = []
    monkeypatch.setattr(type(game.position), "picture", lambda self: drawn.append(self))
    board = game.dashboard().board
    played(game, 2)
    board.refresh()
    assert not drawn
    game.picture()
    assert drawn


def test_save_picture_and_a_comparison_show_only_the_hand_on_screen(monkeypatch):
    game = pg.Shamano(seed=1)
    dashboard = game.dashboard(["random", "human", "random", "human"])
    messages = sent_by(dashboard.toolbar, monkeypatch)
    dashboard.toolbar.do_picture()
    assert not [text for text in texts(messages[0]["file"]) if text.endswith("hand")]
    dashboard.board.do_lift(3)
    dashboard.toolbar.do_picture()
    assert messages[1] == {"name": "shamano-after-0.svg", "file": picture_of(game.position, [3]).svg}
    assert compared(game, dashboard.board, (0, 0))["sides"][0]["picture"] == game.picture(3).svg
    dashboard.board.do_reveal(True)
    assert sum(text.endswith("hand") for text in texts(dashboard.picture())) == 4


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_step_of_every_algorithm_is_drawn_with_its_sentence(algorithm):
    grid = pg.Grid("....\n.#..\n.#..") if algorithm == "jps" else GRID
    searches = [pg.find_path(grid, (2, 0), (2, 3), algorithm, diagonal=True)]
    if algorithm != "jps":
        graph = {0: {HOSTILE: 1, "G": 5}, HOSTILE: {"G": 3, 0: 2}}
        searches.append(pg.find_path(graph, 0, "G", algorithm))
    for found in searches:
        for number, step in enumerate(found.steps, 1):
            words = texts(found.picture(step=number))
            assert step.text.replace("\0", "\ufffd") in " ".join(words)
            assert ("path" in words) == (number == found.expanded)
        assert found.picture() == found.picture(found.expanded)
        assert "open" not in texts(found.picture(0))


def test_searches_that_go_nowhere_are_drawn():
    def idle(start, goal, neighbors):
        yield start

    for found in [
        pg.find_path(GRID, (1, 1), (0, 0)),
        pg.find_path(GRID, (0, 0), (0, 0)),
        pg.find_path(GRID, (0, 0), (2, 3), idle),
        pg.find_path({"S": {}}, "S", "S"),
        pg.find_path({"S": {}, "G": {}}, "S", "G"),
        pg.find_path(pg.Grid(np.ones((30, 30))), (0, 0), (0, 0)),
    ]:
        assert "start" in texts(found.picture())


def test_a_large_grid_is_drawn_in_few_shapes_and_past_a_limit_is_refused():
    picture = pg.find_path(pg.Grid(np.ones((512, 512))), (0, 0), (511, 511)).picture()
    assert "path" in texts(picture)
    assert len(picture.svg) < 50_000
    with pytest.raises(ValueError, match="holds 1,048,576 cells"):
        pg.find_path(pg.Grid(np.ones((1025, 1024))), (0, 0), (0, 1)).picture()
    with pytest.raises(ValueError, match="reaches 201 nodes"):
        pg.find_path({node: {node + 1: 1} for node in range(200)}, 0, 200).picture()
    for step in (-1, 99, "3", 1.5):
        with pytest.raises(ValueError, match="The step"):
            pg.find_path(GRID, (0, 0), (2, 3)).picture(step)


def test_a_review_shows_the_position_before_its_turning_point():
    game = NoughtsAndCrosses()
    review = played(game, 9).review()
    before = game.timeline.frames[review.turning_point - 1].position
    assert base64.b64encode(svg_of(before).encode()).decode() in review._repr_html_()


def test_replay_writes_a_picture_a_move(tmp_path, capsys):
    game, folder = played(pg.Shamano(seed=1), 3), tmp_path / "slides"
    game.save(tmp_path / "game.json")
    command = ["replay", str(tmp_path / "game.json"), "--pictures", str(folder), "--seat"]
    assert main([*command, "4"]) == 2
    assert not folder.exists()
    assert main([*command, "2"]) == 0
    assert sorted(file.name for file in folder.iterdir()) == [f"shamano-00{n}.svg" for n in range(4)]
    assert (folder / "shamano-003.svg").read_text(encoding="utf-8") == game.picture(2).svg
    assert main([*command, "0"]) == 2
    assert "Name a new folder" in capsys.readouterr().err
