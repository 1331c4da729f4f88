import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

import playground as pg
from benchmarks.levels import win_rate
from playground.app.pages.campaign import rounds, scene
from playground.app.pages.campaign.player import AD_SECONDS
from playground.app.pages.campaign.rules import LEVELS, Points
from tests.campaign.helpers import play, winning_taps


def look(campaign, profile, **options):
    with campaign.player(profile, **options) as player:
        return player


def test_a_player_comes_back_as_they_were_left(campaign, ada):
    with campaign.player(ada) as player:
        player.name, player.stars = "李小龙", [3, 1]
        player.start_race(None)
        player.elapse(5)
        play(player, [*winning_taps(player.latest)[:3], "unlock"])
    campaign.store.close()
    assert look(campaign, ada) == player


def test_a_refused_request_changes_nothing(campaign, ada):
    with campaign.player(ada) as before:
        before.start_race(None)
        before.stamina.points = 0
    with pytest.raises(ValueError, match="no stamina"), campaign.player(ada) as player:
        player.start_level(1, before.latest.id)
    assert look(campaign, ada) == before


def test_a_round_is_its_record_whatever_is_cached(campaign, ada):
    with campaign.player(ada) as player:
        player.start_level(1, None)
    taps = winning_taps(player.latest)
    with pytest.raises(ValueError, match="to open level"), campaign.player(ada) as player:  # noqa: PT012
        play(player, taps[:5])
        player.start_level(3, None)
    with campaign.player(ada) as player:
        play(player, taps[:2])
    cached = scene.player(player, campaign.points)
    rounds._games.clear()
    assert look(campaign, ada).latest.game.history == taps[:2]
    assert scene.player(look(campaign, ada), campaign.points) == cached


def test_while_the_database_is_locked_the_race_is_shown_and_a_move_is_refused(campaign, ada, clock):
    with campaign.player(ada) as player:
        player.start_race(None)
    first = winning_taps(player.latest)[:1]
    clock.now += 23

    async def while_locked():
        assert len(campaign.look(ada).latest.rival.moves) == 10
        with pytest.raises(ValueError, match="Another program has locked"), campaign.player(ada) as player:
            play(player, first)
        assert campaign.look(ada).latest.game.history == []
        clock.now += 150
        assert campaign.leaderboard(ada) == []

    with closing(sqlite3.connect(campaign.store._path)) as other:
        other.execute("BEGIN IMMEDIATE")
        asyncio.run(while_locked())
    assert [row.losses for row in campaign.leaderboard(ada)] == [1]


@pytest.mark.parametrize(
    "damage",
    [
        "players SET stars = '7'",
        "players SET wins = 'many'",
        "players SET losses = -2",
        "players SET stamina = json_object('points', 'ten')",
        "players SET ad = '{}'",
        "players SET name = x'00'",
        "players SET seen = 'today'",
        "rounds SET data = substr(data, 1, 40)",
        "rounds SET data = json_set(data, '$.rival.pace', 0)",
        "rounds SET data = json_set(data, '$.rival.plan[0]', 'tap 99 99')",
        "rounds SET record = NULL",
        "rounds SET record = json_set(record, '$.positions', json('[]'))",
    ],
)
def test_a_damaged_row_says_so_and_spares_the_others(campaign, ada, clock, damage):
    with campaign.player(ada) as player:
        player.start_race(None)
    campaign.store._write(f"UPDATE {damage}")
    clock.now += 23
    with pytest.raises(ValueError, match=r"copy of this (player|round) is damaged"):
        scene.player(campaign.look(ada), campaign.points)
    ben = campaign.store.profile("ben")
    with campaign.player(ben) as player:
        player.wins = 1
    assert [row.you for row in campaign.leaderboard(ben)] == [True]


def test_time_spent_with_full_stamina_is_not_saved_up(campaign, ada, clock):
    look(campaign, ada)
    clock.now += 1000
    with campaign.player(ada) as player:
        player.start_level(1, None)
    assert look(campaign, ada).stamina.next_in == 120


def test_a_clock_set_backwards_neither_takes_stamina_nor_stops_it(campaign, ada, clock):
    with campaign.player(ada) as player:
        player.stamina.points = 2
    for change, points, next_in in [(300, 4, 60), (-86_400, 4, 60), (60, 5, 120)]:
        clock.now += change
        stamina = look(campaign, ada).stamina
        assert (stamina.points, stamina.next_in) == (points, next_in)


def test_a_clock_set_backwards_neither_rewinds_nor_stops_the_ai(campaign, ada, clock):
    with campaign.player(ada) as player:
        player.start_race(None)
    for change, moves in [(23, 10), (-86_400, 10), (2, 11)]:
        clock.now += change
        assert len(look(campaign, ada).latest.rival.moves) == moves


@pytest.mark.parametrize(("watched", "points"), [(1, 0), (AD_SECONDS, 1)])
def test_closing_the_page_closes_an_unfinished_ad(campaign, ada, clock, watched, points):
    with campaign.player(ada) as player:
        player.stamina.points = 0
        player.ask_for_stamina()
    clock.now += watched
    look(campaign, ada)
    clock.now += 60
    with campaign.player(ada, arriving=True) as player:
        player.close_ad(1)
    assert player.stamina.points == points


def test_the_leaderboard_has_the_top_twenty_and_then_the_player(campaign, ada):
    assert campaign.leaderboard(ada) == []
    for wins in range(1, 26):
        with campaign.player(campaign.store.profile(str(wins))) as player:
            player.name, player.wins, player.losses = f"won {wins}", wins, 1
    look(campaign, ada)
    assert [row.wins for row in campaign.leaderboard(ada)] == list(range(25, 5, -1))
    *top, own = campaign.leaderboard(campaign.store.profile("2"))
    assert (len(top), top[0], own) == (20, (1, "won 25", 25, 1, 495, False), (24, "won 2", 2, 1, 35, True))
    assert top[0].you is False
    assert replace(campaign, points=Points(10, 5)).leaderboard(ada)[0].score == 255


def test_who_walks_away_loses_without_coming_back(campaign, ada, clock):
    with campaign.player(ada) as player:
        player.start_race(None)
    ben = campaign.store.profile("ben")
    assert campaign.leaderboard(ben) == []
    clock.now += 150
    assert [row.score for row in campaign.leaderboard(ben)] == [-5]
    player = look(campaign, ada)
    assert (player.losses, player.stamina.points) == (1, 10)


def test_the_points_are_settings_of_the_server(monkeypatch):
    assert Points.from_environment() == (20, -5)
    monkeypatch.setenv("PLAYGROUND_POINTS_PER_LOSS", " 5")
    assert Points.from_environment().score(wins=2, losses=3) == 55
    monkeypatch.setenv("PLAYGROUND_POINTS_PER_WIN", "lots")
    with pytest.raises(ValueError, match="PLAYGROUND_POINTS_PER_WIN must be a whole number"):
        Points.from_environment()


def test_only_a_finished_deal_can_be_a_challenge(campaign, ada):
    with campaign.player(ada) as player:
        player.start_level(1, None)
    with pytest.raises(ValueError, match="no finished game"):
        campaign.challenge(player.latest.id)
    with campaign.player(ada) as player:
        player.give_up(player.latest.id)
    assert campaign.challenge(player.latest.id) == (player.latest, player.name)


def test_the_erring_player_is_greedy_but_for_its_slips():
    def taps(bot):
        return [pg.CarJam(LEVELS[0].rules.thaw(), seed).decide(bot) for seed in range(6)]

    assert [d.move for d in taps(pg.bot("erring", slips=0))] == [d.move for d in taps("greedy")]
    assert all(d.steps[0].text.startswith("It slips") for d in taps(pg.bot("erring", slips=1)))
    with pytest.raises(ValueError, match="from 0 to 1, not 10"):
        taps(pg.bot("erring", slips=10))


def test_the_levels_get_harder():
    first, middle, last = (win_rate(LEVELS[n].rules, "erring", deals=40) for n in (0, 4, 7))
    assert first > 0.95 > middle > 0.2 > last


def test_each_clip_shows_what_it_says():
    verdicts = [[panel["verdict"] for panel in scene.clip(n)["panels"]] for n in range(1, 6)]
    assert verdicts == [
        ["Looked at 46 cells", "Looked at 16 cells"],
        ["Jams", "Wins"],
        ["A way of 14 steps", "A way of 10 steps"],
        ["No way out of 12 cells"],
        ["Its way costs 30", "Its way costs 10"],
    ]
    assert scene.clip(4)["panels"][0]["path"] is None
    assert scene.clip(6) == scene.clip(1)
