"""A served `--with` game that never ends, exits or takes all the memory stops only its own page."""

import asyncio
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.browser.servers import Server, free_port
from tests.tables.client import Tab

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces all of the limits.")

FILE = Path(__file__).with_name("faulty.py")
SERVE = ["playground", "serve", "--address=127.0.0.1", "--with"]


def line_of(text):
    return FILE.read_text().splitlines().index(text) + 1


def serving(file, folder, time_limit):
    command = [*SERVE, str(file), f"--time-limit={time_limit}"]
    server = Server(command, "Starting Bokeh server with process id", folder)
    server.command = ["env", "--default-signal", *server.command]
    return server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(FILE, tmp_path_factory.mktemp("server"), time_limit=0.2) as server:
        yield server


async def opened(server, page):
    tab = await Tab().open(f"http://127.0.0.1:{server.port}/apps?page={page}")
    await tab.until(lambda: tab.states.get("Board"))
    return tab


def move(tab, notation):
    tab.send("Board", "move", move=notation, revision=tab.states["Board"]["revision"])


def told(tab):
    return tab.states.get("Dashboard", {}).get("notice") or tab.states["Board"]["scene"].get("trouble")


async def another_visitor_plays(server):
    other = await opened(server, "noughts-and-crosses")
    move(other, other.states["Board"]["scene"]["moves"][0])
    await other.until(lambda: other.states["Board"]["ply"] >= 1)
    await other.close()


STOPPED = r"took more than 0\.0?2 s, and was stopped at line"


@pytest.mark.parametrize(
    ("notation", "message"),
    [
        ("apply spin", rf"Board\.apply {STOPPED} 1[12] of faulty\.py, in spin\."),
        ("legal_moves sleep", rf"Board\.legal_moves {STOPPED} {line_of('    time.sleep(600)')} of"),
        ("picture swallow", rf"cannot be drawn: Board\.picture {STOPPED} \d+ of faulty\.py, in swallow"),
        ("apply match", rf"Board\.apply {STOPPED} \d+ of faulty\.py, in match\. It had less time"),
        ("apply leave", rf"called exit\(\), at line {line_of('    sys.exit()')} in leave"),
        ("picture leave", r"cannot be drawn: picture\(\) called exit\(\)"),
        ("legal_moves hog", rf"ran out of memory, at line {line_of('    return [0] * 10**9')} in hog"),
    ],
)
def test_an_engines_mistake_is_named_and_the_game_goes_on(server, notation, message):
    async def story():
        tab = await opened(server, "faulty")
        move(tab, notation)
        assert re.search(message, await tab.until(lambda: told(tab)))
        assert tab.states["Board"]["ply"] == notation.startswith("picture")
        await another_visitor_plays(server)
        await tab.close()

    asyncio.run(story())


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("quitter", rf"The bot quitter called exit\(\), at line {line_of('    raise SystemExit')}"),
        ("counter", "stuck in one call"),
        ("planner", rf"Board\.apply {STOPPED} 1[12] of faulty\.py"),
        ("dreamer", r"dreamer took more than 6 s, and was stopped at line 1[12] of faulty\.py, in spin"),
    ],
)
def test_a_bots_mistake_is_named(server, bot, message):
    async def story():
        tab = await opened(server, "faulty")
        tab.send("Board", "seat", seat=1, player=bot)
        move(tab, "pass")
        await another_visitor_plays(server)
        assert re.search(message, await tab.until(lambda: told(tab)))
        await tab.close()

    asyncio.run(story())


def test_a_worker_that_is_stuck_from_its_first_moment_ends():
    script = """
from pathlib import Path
from playground.runtime.watchdog import watching
with watching([Path("bot.py")], 0.01, in_worker=True):
    sum(range(10**18))
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == -signal.SIGPROF


def test_ctrl_c_does_not_wait_for_a_bot(tmp_path):
    async def story():
        tab = await opened(server, "connect-four")
        tab.send("Board", "seat", seat=1, player="dreamer")
        move(tab, tab.states["Board"]["scene"]["moves"][0])
        await tab.until(lambda: tab.states["Coach"]["thinking"])
        server.process.send_signal(signal.SIGINT)
        await tab.close()

    (tmp_path / "bot.py").write_text("def dreamer(seen, moves, rng):\n    while True: pass")
    with serving(tmp_path / "bot.py", tmp_path, time_limit=3600) as server:
        asyncio.run(story())
        assert server.process.wait(60) == 0
        server.reader.join(60)  # its workers hold the log's pipe too
        assert not server.reader.is_alive()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [("spin()", "Board.deal took more than 0.2 s"), ("leave()", "It ends the program")],
)
def test_a_game_that_cannot_be_dealt_is_named_before_the_server_starts(mistake, message, tmp_path):
    deal = "def deal(cls, rules, rng):"
    (tmp_path / "mine.py").write_text(FILE.read_text().replace(deal, f"{deal}\n        {mistake}"))
    command = [
        sys.executable,
        "-m",
        *SERVE,
        tmp_path / "mine.py",
        "--time-limit=0.2",
        f"--port={free_port()}",
    ]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert (ended.returncode, "mine.py, line " in ended.stderr, message in ended.stderr) == (2, True, True)
