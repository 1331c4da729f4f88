"""A result is counted exactly once, by real processes that are killed or that race each other."""

import signal
import subprocess
import sys
from itertools import count

from tests.browser.servers import ROOT
from tests.campaign.helpers import latest_id, play, winning_taps

ASK = """
import os, signal, sys
from pathlib import Path
from playground.app.pages.campaign.campaign import Campaign
from playground.store.store import Store

path, now, statements, request = sys.argv[1:]
store = Store(Path(path))
profile, left = store.profile("ada"), [int(statements)]

def before_each_statement(text):
    left[0] -= 1
    if not left[0]:
        os.kill(os.getpid(), signal.SIGKILL)

store._database.set_trace_callback(before_each_statement)
print("ready", flush=True)
sys.stdin.read()
with Campaign(store, lambda: float(now)).player(profile) as player:
    eval(request)
os.kill(os.getpid(), signal.SIGKILL) if int(statements) else None
"""


def ask(campaign, request, killed_at=0, processes=1):
    """Make one request from several processes at the same moment."""
    arguments = [str(each) for each in (campaign.store._path, campaign.clock(), killed_at, request)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    running = [
        subprocess.Popen([sys.executable, "-c", ASK, *arguments], cwd=ROOT, **pipes) for _ in range(processes)
    ]
    for process in running:
        process.stdout.readline()
        process.stdout.close()
    for process in running:
        process.stdin.close()
    return [process.wait() for process in running]


def one_tap_from_winning(campaign, profile):
    with campaign.player(profile) as player:
        player.start_race(latest_id(player))
        player.elapse(3)
        *taps, last = winning_taps(player.latest)
        play(player, taps)
    return f"player.move({player.latest.id!r}, {len(taps)}, {last!r})"


def test_a_win_is_all_there_or_not_at_all_whichever_statement_it_is_killed_at(campaign, ada):
    request = one_tap_from_winning(campaign, ada)
    for statement in count(1):
        campaign.store.close()  # so that the next to open the database has to recover it
        assert ask(campaign, request, killed_at=statement) == [-signal.SIGKILL]
        with campaign.player(ada) as player:
            found = (player.wins, player.latest.result, len(player.latest.game.history))
        if found != (0, None, 47):
            break
    assert found == (1, "won", 48)
    assert statement > 5
    assert ask(campaign, request) == [0]
    with campaign.player(ada) as player:
        assert (player.wins, player.losses, player.stamina.points) == (1, 0, 9)


def test_the_same_request_from_three_processes_counts_once(campaign, ada):
    assert ask(campaign, one_tap_from_winning(campaign, ada), processes=3) == [0, 0, 0]
    with campaign.player(ada) as player:
        assert (player.wins, player.stamina.points) == (1, 9)
    assert ask(campaign, f"player.start_race({player.latest.id!r})", processes=3) == [0, 0, 0]
    with campaign.player(ada) as player:
        assert (player.losses, player.stamina.points) == (0, 8)
