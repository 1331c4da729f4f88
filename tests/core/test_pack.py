import json
from collections import UserList

import pytest

import playground as pg
from playground.core.pack import Effort, Rate
from playground.examples import ConnectFour, SealedBids
from tests.examples import played

SMALL = pg.CarJamRules(characters=12, rows=3, cols=4, gaps=0)


def by_hand():
    task = pg.load(played(pg.CarJam(seed=7), 4).link(task="Win, <b>señor</b>", at=2))
    task.play(task.legal_moves()[0])
    four = played(ConnectFour(seed=1), 6, "random")
    four.seek(4)
    return [task, four, played(pg.Shamano(seed=2), 4, "priority"), pg.Eel(seed=3), SealedBids(seed=4)]


def test_a_pack_of_any_games_comes_back_from_its_file_and_its_link(tmp_path):
    games = by_hand()
    pack = pg.Pack(games, title="Week 2 “ñ”")
    pack.save(tmp_path / "pack.json")
    games[0].seek(0)
    for opened in (pack, pg.load(tmp_path / "pack.json"), pg.load(pack.link("https://example.org/play/"))):
        assert opened.title == "Week 2 “ñ”"
        assert [level.snapshot() for level in opened.levels] == [game.snapshot() for game in games]
        assert [level.lines for level in opened.levels] == [[[]]] * 5, "nothing that was played is given away"
        assert [level.task and level.task.text for level in opened.levels] == ["Win, <b>señor</b>"] + [
            None
        ] * 4
    assert list(pack.table.game) == [game.title for game in games]


def test_a_level_goes_on_as_its_game_would_have_and_is_locked_when_played():
    game = played(pg.Eel(seed=3), 3, "greedy")
    [level] = pg.Pack([game]).contents
    task = level.task()
    for _ in range(10):
        game.play(move := game.decide("greedy").move)
        task.play(move)
    assert task.position == game.position
    with pytest.raises(ValueError, match="locked"):
        task.decide()


def test_a_state_that_is_no_data_is_a_level_too(own_games):
    class Heap(pg.Game):
        class Engine(pg.Position):
            @classmethod
            def deal(cls, rules, rng):
                return cls(rules, heap=UserList(range(rng.randint(4, 9))))

            def legal_moves(self):
                return ["take"] if self.heap else []

            def apply(self, move, rng):
                self.heap.pop()

    game = played(Heap(seed=1), 2, "random")
    [level] = pg.load(pg.Pack([game]).link()).contents
    task = level.task()
    task.seek(0)
    assert task.position == game.position


def test_a_win_with_a_help_does_not_pass():
    [level] = pg.Pack([pg.CarJam(SMALL, 1)]).contents
    plain = played(level.game(), 99).history
    helped = played(level.game(["delete"]), 99).history
    assert [Effort.of(level.task(each)).passes for each in (plain, helped)] == [True, False]


def edited(change):
    data = json.loads(pg.Pack([pg.CarJam(SMALL, 1), ConnectFour()]).to_json())
    change(data)
    return json.dumps(data)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (edited(lambda data: None)[:-30], "This pack is cut short"),
        (edited(lambda data: data.update(pack=2)), "newer Playground"),
        (edited(lambda data: data.update(title=7)), "title is a line"),
        (edited(lambda data: data.pop("levels")), "The pack has no 'levels'"),
        (edited(lambda data: data.update(levels=data["levels"] * 51)), "up to 100 levels"),
        (edited(lambda data: data.update(title="x" * 2**21)), "pack is too large"),
        (edited(lambda data: data["levels"][1]["game"].update(game="go")), "Level 2 .* no game 'go'"),
        (edited(lambda data: data["levels"][0]["game"].update(seed=2)), "Level 1 .* digest differs"),
        (
            edited(lambda data: data["levels"][0].update(rate={"bot": "a", "wins": 2, "games": 0})),
            "Level 1 .* rate",
        ),
    ],
    ids=lambda value: value[:24],
)
def test_a_damaged_or_oversized_pack_is_refused_by_name(text, why, tmp_path):
    (tmp_path / "pack.json").write_text(text)
    with pytest.raises(ValueError, match=why):
        pg.load(tmp_path / "pack.json")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_pack_opens_as_an_editor_saves_it(encoding, tmp_path):
    text = json.dumps(json.loads(edited(lambda data: None)), indent=4, sort_keys=True)
    (tmp_path / "pack.json").write_text(text, encoding=encoding, newline="\r\n")
    assert len(pg.load(tmp_path / "pack.json")) == 2


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: pg.Pack(pg.CarJam(SMALL)), "a list of games"),
        (lambda: pg.Pack([pg.CarJam(SMALL), pg.CarJam]), "Level 2 .* is a game"),
        (lambda: pg.Pack([played(pg.CarJam(SMALL, 1), 99)]), "over here"),
        (lambda: pg.Pack([pg.Shamano(seed=n) for n in range(60)]).link(), "Save it as a file"),
    ],
)
def test_what_is_no_pack_is_refused(make, why):
    with pytest.raises(ValueError, match=why):
        make()


def test_ten_points_off_is_still_near():
    assert [Rate("a", wins, 100, 0.7).missed for wins in (59, 60, 80, 81)] == [True, False, False, True]
