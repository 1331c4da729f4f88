"""Real sessions on a real server, judged by their websocket frames."""

import asyncio
from contextlib import AsyncExitStack

import pytest

import playground as pg
from playground.app.pages.tables import limits
from tests.tables.classmates import Classmate, census, come_and_go, counting_server, left_behind
from tests.tables.client import Tab
from tests.tables.secrets_kept import leaks, stored_game


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with counting_server(tmp_path_factory.mktemp("server")) as server:
        yield server
    assert "Traceback" not in "".join(server.log)


@pytest.fixture
def visiting(server):
    """Runs a scenario that is given a way to open tabs, and closes them."""

    async def run(scenario):
        async with AsyncExitStack() as tabs:

            async def visit(query, secret=None):
                tab = await Tab(secret).open(f"{server.url}/apps?page=table{query}")
                tabs.push_async_callback(tab.close)
                return tab

            await scenario(visit)

    return lambda scenario: asyncio.run(run(scenario))


async def at_a_table(visit, query, board="BattleBoard"):
    """A host and a player in the first two seats, and a watcher, once the game has started."""
    host = await visit(query)
    code = host.states["TableView"]["code"]
    player, watcher = await visit(f"&code={code}"), await visit(f"&code={code}")
    player.send("TableView", "sit", seat=1)
    await host.until(lambda: host.states["TableView"]["seats"][1]["name"])
    host.send("TableView", "start")
    for tab in (host, player, watcher):
        await tab.until(lambda tab=tab: board in tab.states and tab.states["TableView"]["phase"] == "playing")
    return code, host, player, watcher


async def refusal(tab, part, message):
    number = tab.states["TableView"]["notice"][0]
    tab.say(part, message)
    await tab.until(lambda: tab.states["TableView"]["notice"][0] > number)
    return tab.states["TableView"]["notice"][1]


def doing(action, **details):
    return {"do": action, "with": details}


def test_no_frame_tells_of_another_hand_the_pile_or_the_seed(visiting, server):
    async def play(mate):
        while await mate.tab.until(lambda: mate.state["scene"]["ending"] or mate.moves()) == mate.moves():
            assert await mate.move() is not None

    async def scenario(visit):
        code, *tabs = await at_a_table(visit, "&open=shamano&rules=players+3%3Bmax_turns+12%3Bmax_health+99")
        await asyncio.gather(*(play(Classmate(tab, "shamano", 0)) for tab in tabs))
        game = stored_game(server, code)
        assert game.over
        assert any(frame.position.turn == 2 for frame in game.timeline.frames), "the bot has had a turn"
        for tab, seat in zip(tabs, [0, 1, None], strict=True):
            assert leaks(tab.frames, game, seat) == []
            assert set(tab._ids) >= {"TableView", "BattleBoard"}
            assert not [
                part for part in tab._ids if part in ("Coach", "Toolbar", "Timeline") or "Stepper" in part
            ]
            assert not any(other.secret in frame for other in tabs for frame in tab.frames)

        # The same reading finds a hand and a seed where they are meant to be.
        assert leaks(tabs[0].frames, game, 1)
        replay = await visit(f"&code={code}&replay=1", tabs[2].secret)
        assert f"seed {game.seed}" in leaks(replay.frames, game, None)
        hands = [
            [card["card"] for card in player["hand"]]
            for player in replay.states["BattleBoard"]["scene"]["players"]
        ]
        assert list(map(sorted, hands)) == [sorted(p.hand) for p in game.timeline.frames[0].position.players]

    visiting(scenario)


def test_what_a_sandbox_allows_and_what_makes_no_sense_are_refused(visiting, server):
    async def scenario(visit):
        code, host, player, watcher = await at_a_table(visit, "&open=shamano")
        before, revision = stored_game(server, code), host.states["BattleBoard"]["revision"]
        draw = doing("move", move="draw", revision=revision)
        never = "cannot be done at a shared table"
        for tab, part, message, why in [
            (player, "BattleBoard", draw, "not your turn"),
            (watcher, "BattleBoard", draw, "You are watching"),
            (player, "BattleBoard", doing("move", move="draw", revision=revision, seat=0), never),
            (host, "BattleBoard", doing("move", move="draw", revision=revision - 1), "had moved on"),
            (
                host,
                "BattleBoard",
                doing("move", move="draw" + " " * limits.MESSAGE_LENGTH, revision=revision),
                "too long",
            ),
            (host, "BattleBoard", doing("reveal", on=True), never),
            (host, "BattleBoard", doing("lift", seat=1), never),
            (host, "BattleBoard", doing("seat", seat=2, player="human"), never),
            (host, "BattleBoard", doing("deal"), never),
            (host, "BattleBoard", doing("lesson", on=True), never),
            (host, "BattleBoard", doing("skip"), "once only bots are left"),
            (host, "TableRulePanel", doing("set", name="hand_size", value=12), "only before a game starts"),
            (host, "TableRulePanel", doing("set", name="anger", value=[{}]), "true or false"),
            (host, "TableRulePanel", doing("toggle", name="anger", option="x"), "anger"),
            (host, "TableRulePanel", doing("toggle", name="_gate", option="x"), "no rule"),
            (player, "TableRulePanel", doing("set", name="anger", value=True), "only by the host"),
            (player, "TableView", doing("download"), "only by the host"),
            (player, "TableView", doing("close"), "only by the host"),
            (player, "TableView", doing("hand_over", seat=0), "only by the host"),
            (watcher, "TableView", doing("sit", seat=2), "only before a game starts"),
            (watcher, "TableView", doing("rate", number=1, rating=5, comment=""), "no finished game"),
            (watcher, "TableView", doing("sit", seat="2"), never),
            (watcher, "TableView", doing("sit"), never),
            (watcher, "TableView", ["do"], never),
        ]:
            assert why in await refusal(tab, part, message), message
        early = await visit(f"&code={code}&replay=1", host.secret)
        assert "A replay opens when its game is over" in early.states["TableMenu"]["refusal"]
        assert stored_game(server, code).record() == before.record()
        for tab, seat in [(host, 0), (player, 1), (watcher, None), (early, None)]:
            assert (leaks(tab.frames, before, seat), tab.messages) == ([], [])

    visiting(scenario)


def test_construction_keeps_its_seed_and_takes_a_move_once(visiting, server):
    async def scenario(visit):
        code, host, player, watcher = await at_a_table(visit, "&open=eel", "EelBoard")
        rows, columns, nothing = (Classmate(tab, "eel", 0) for tab in (host, player, watcher))
        assert (columns.moves(), nothing.moves()) == ([], [])
        for action in (doing("hint"), doing("rival"), doing("deal", career=False)):
            assert "cannot be done" in await refusal(host, "EelBoard", action)
        shift = rows.moves()[0]
        twice = doing("move", move=f"{shift} after 99", revision=rows.state["revision"])
        host.say("EelBoard", twice)
        assert "had moved on" in await refusal(host, "EelBoard", twice)
        await player.until(columns.moves)
        game = stored_game(server, code, pg.Eel)
        assert game.history == [shift]
        assert not any(str(game.seed) in frame for tab in (host, player, watcher) for frame in tab.frames)

    visiting(scenario)


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ("&code=222-222-222", "There is no table 222-222-222"),
        ("&code=abc", "not a table’s code"),
        ("&open=carjam", "two seats or more"),
        ("&open=go", "There is no table game 'go'"),
        ("&open=shamano&rules=playrs+3", "Did you mean 'players'?"),
        ("&open=shamano&rules=players+7", "from 2 to 6"),
    ],
)
def test_a_bad_address_opens_the_menu_with_the_reason(visiting, query, why):
    async def scenario(visit):
        assert why in (await visit(query)).states["TableMenu"]["refusal"]

    visiting(scenario)


def test_closed_sessions_leave_no_timer_watcher_or_game(server):
    async def scenario():
        await come_and_go(server.url, 0)  # so that what is made once is made
        assert await left_behind(server.url, {"sessions": 0, "tables": 0, "games": 0, "parts": 0}) == {}
        before = await census(server.url)
        visitor = await Tab().open(f"{server.url}/apps?page=table&open=shamano")
        assert {"games", "watchers", "tasks"} <= set(await left_behind(server.url, before, seconds=0))
        await visitor.close()
        await come_and_go(server.url, 1)
        assert await left_behind(server.url, before) == {}

    asyncio.run(scenario())
