"""Lines and tasks in a dashboard, by the messages that a page could send."""

import asyncio
from base64 import b64encode

import pytest

import playground as pg
from playground.examples import ConnectFour, NoughtsAndCrosses, Pig
from playground.runtime import background
from tests.examples import SMALL, Pebbles, played
from tests.ui.harness import displayed, everything_sent, send, shown, until


@pytest.fixture
def game():
    game = played(pg.CarJam(seed=7), 4)
    game.seek(2)
    game.play("unlock")
    return game


def dialog(dashboard):
    return shown(dashboard.timeline)["dialog"]


def test_the_timeline_shows_where_a_line_leaves_and_what_differs_at_its_end(game):
    with displayed(game) as dashboard:
        timeline = dashboard.timeline
        [branch] = shown(timeline)["branches"]
        assert (branch["line"], branch["fork"], branch["length"]) == (0, 2, 4)
        assert (shown(timeline)["words"], shown(timeline)["entry"]) == (
            "A waiting spot is unlocked",
            "unlock",
        )
        send(timeline, "lines", on=True)
        send(timeline, "compare", one=0, other=1)
        comparison = dialog(dashboard)["comparison"]
    assert comparison["shared"] == 2
    assert [[entry for _, entry in side["entries"]] for side in comparison["sides"]] == [
        line[2:] for line in game.lines
    ]
    assert comparison["rules"] == [["Waiting spots", "5", "6"]]
    reserves = [end.frame.position.reserve for end in game.tree.ends]
    assert ["In the reserve", *(f"{len(each)} characters" for each in reserves)] in comparison["position"]


@pytest.mark.parametrize("kind", [pg.CarJam, pg.Eel, pg.Shamano, ConnectFour, NoughtsAndCrosses, Pig])
def test_a_comparison_has_no_number_without_its_unit(kind):
    game = played(kind(seed=2), 5, "random")
    game.seek(0)
    game.deal(3)
    with displayed(game) as dashboard:
        send(dashboard.timeline, "lines", on=True)
        send(dashboard.timeline, "compare", one=0, other=1)
        rows = dialog(dashboard)["comparison"]["position"]
    assert rows
    for name, *both in rows:
        assert name == name[0].upper() + name[1:].replace("_", "")
        assert all(any(map(str.isalpha, value)) for value in both), name


def test_a_game_with_no_words_or_picture_of_its_own_is_compared_too():
    game = Pebbles(seed=1)
    moves = [str(move) for move in game.legal_moves()[:2]]
    for move in moves:
        game.seek(0)
        game.play(move)
    with displayed(game, seats=["human"] * game.position.seats) as dashboard:
        send(dashboard.timeline, "lines", on=True)
        send(dashboard.timeline, "compare", one=0, other=1)
        sides = dialog(dashboard)["comparison"]["sides"]
    assert [side["entries"] for side in sides] == [[[move, move]] for move in moves]
    assert sides[0]["picture"] != sides[1]["picture"]


def test_the_ends_are_drawn_with_the_engines_picture(game, monkeypatch):
    monkeypatch.setattr(pg.CarJam.Engine, "picture", lambda jam: pg.board(jam.board), raising=False)
    with displayed(game) as dashboard:
        send(dashboard.timeline, "lines", on=True)
        send(dashboard.timeline, "compare", one=0, other=1)
        sides = dialog(dashboard)["comparison"]["sides"]
    for line, side in enumerate(sides):
        game.follow(line)
        assert side["picture"] == game.picture().svg
        assert "data-piece" in side["picture"]


def test_a_second_click_on_delete_takes_no_other_line(game):
    game.undo()
    game.deal(1)
    lines = game.lines
    with displayed(game) as dashboard:
        send(dashboard.timeline, "lines", on=True)
        for _ in range(2):
            send(dashboard.timeline, "delete", line=0, lines=3)
        assert "none was deleted" in dialog(dashboard)["said"]
    assert game.lines == lines[1:]


def test_a_what_if_ends_in_a_comparison_and_a_bad_value_changes_nothing(game):
    with displayed(game) as dashboard:
        send(dashboard.timeline, "lines", on=True)
        send(dashboard.timeline, "what_if", name="slots", text="many", here=False)
        assert ("“Waiting spots”" in dialog(dashboard)["said"], len(game.lines)) == (True, 2)
        send(dashboard.timeline, "what_if", name="slots", text=" 6 ", here=False)
        assert dialog(dashboard)["said"].startswith("Played 2 of 3 moves again")
        assert "No more spots can be unlocked" in dialog(dashboard)["said"]
        assert [side["line"] for side in dialog(dashboard)["comparison"]["sides"]] == [1, 2]


def battle(hidden, pile):
    """Two lines, whose public entries are the same whatever is hidden."""
    players = [{"hand": ["R1", "R2", "R3"]}, {"hand": ["R4", *hidden]}]
    game = pg.Shamano(start={"players": players, "top": "R5", "draw_pile": pile})
    for card in ("R1", "R2"):
        game.seek(0)
        for entry in (f"play {card} at 1", "draw"):
            game.play(entry)
    return game


@pytest.mark.parametrize(
    ("options", "same"),
    [
        ({}, True),
        ({"seats": ["human", "human"]}, True),
        ({"seats": ["eager"] * 2}, True),
        ({"reveal": True}, False),
    ],
    ids=["one person", "curtain", "bots", "every hand"],
)
def test_a_comparison_is_the_same_whatever_is_hidden(options, same):
    sent = []
    for game in (battle(["G7", "B8"], ["Y9", "G6"]), battle(["Y9", "G6"], ["G7", "B8"])):
        with displayed(game, **options) as dashboard:
            send(dashboard.timeline, "lines", on=True)
            send(dashboard.timeline, "compare", one=0, other=1)
            assert dialog(dashboard)["comparison"]["sides"][0]["entries"]
            sent.append(shown(dashboard.timeline))
    assert (sent[0] == sent[1]) == same


def test_a_what_if_does_not_say_why_a_bots_move_was_refused():
    game = played(pg.Shamano(seed=3), 40, "eager")
    outcome = game.copy().what_if(hand_size=8)
    with displayed(game, seats=["eager"] * 4) as dashboard:
        send(dashboard.timeline, "lines", on=True)
        send(dashboard.timeline, "what_if", name="hand_size", text="8", here=False)
        assert dialog(dashboard)["said"].endswith("“a secret move”. That move is not legal there.")
        assert outcome.reason not in dialog(dashboard)["said"]


def test_a_game_comes_back_after_two_uploads(game):
    lines, answers = game.lines, []
    with displayed(game) as dashboard, background.all_inline():
        dashboard.toolbar.send_message = answers.append
        for seed in (2, 3):
            content = pg.CarJam(seed=seed).record().to_json().encode()
            text = b64encode(content).decode()
            send(dashboard.toolbar, "upload", name="a.json", size=len(content), content=text)
        assert game.seed == 3
        send(dashboard.toolbar, "recent", count=12)
        _, first = answers[-1]["recent"]["games"]
        send(dashboard.toolbar, "reopen", its_id=first["id"])
        assert game.lines == lines


@pytest.mark.parametrize("kind", [pg.CarJam, pg.Eel, pg.Shamano])
def test_no_message_gets_a_hint_or_a_rule_change_out_of_a_task(kind):
    game = pg.load(kind(seed=3).link(task="Win"))
    before, rule = game.record(), {pg.CarJam: "slots", pg.Eel: "patience", pg.Shamano: "hand_size"}[kind]

    async def try_everything():
        with displayed(game) as page:
            assert set(shown(page.rule_panel)["locked"]) == kind.Rules.declared().keys()
            for part, action, details in [
                *[(page.coach, action, {}) for action in ("hint", "why", "move")],
                (page.coach, "autoplay", {"on": True}),
                (page.rule_panel, "set", {"name": rule, "value": 4}),
                (page.toolbar, "deal", {}),
                (page.board, "seat", {"seat": 0, "player": "random"}),
                (page.board, "reveal", {"on": True}),
                *([(page.board, "hint", {})] if kind is pg.Eel else []),
            ]:
                page.notify("")
                send(part, action, **details)
                assert "is a task" in shown(page)["notice"], action
            await asyncio.sleep(0)
            assert "would choose" not in everything_sent(page)

    asyncio.run(try_everything())
    assert game.record() == before


def test_all_hands_are_hidden_again_when_a_task_is_uploaded():
    content = pg.load(pg.Shamano(seed=3).link(task="Win")).record().to_json().encode()
    with displayed(pg.Shamano(seed=1), reveal=True) as dashboard, background.all_inline():
        send(dashboard.toolbar, "upload", name="a", size=len(content), content=b64encode(content).decode())
        board = shown(dashboard.board)
        assert (board["task"], board["scene"]["reveal"], dashboard.board.may_see(1)) == (True, False, False)
        assert not any(player["hand"] for player in board["scene"]["players"])


def test_the_bots_of_a_task_still_answer():
    game = pg.load(pg.Shamano(pg.ShamanoRules(players=2), seed=3).link(task="Win"))

    async def play():
        with displayed(game) as dashboard:
            while game.turn == 0:
                send(dashboard.board, "move", move=str(game.legal_moves()[-1]), revision=game.revision)
            made = len(game.history)
            await until(lambda: len(game.history) > made)

    asyncio.run(play())


def test_a_task_says_when_it_is_won_and_with_what_help():
    taps = played(pg.CarJam(start=SMALL), 99).history
    game = pg.load(pg.CarJam(start=SMALL).link(task="Win"))
    with displayed(game) as dashboard:
        for tap in taps:
            assert not shown(dashboard.task)["won"]
            game.play(tap)
        assert shown(dashboard.task)["verdict"] == f"Won in {len(taps)} moves"
        send(dashboard.task, "restart")
        assert shown(dashboard.task)["verdict"] == ""
        while not game.over:
            game.play("delete")
        assert shown(dashboard.task)["verdict"] == f"Won in 0 moves, with {len(game.history)} helps"
        assert shown(dashboard.task)["won"]
