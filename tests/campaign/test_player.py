import pytest

from playground.app.pages.campaign.player import AD_SECONDS, Campaigner
from playground.app.pages.campaign.rounds import COUNTDOWN, pace
from playground.app.pages.campaign.rules import LEVELS, Stamina
from playground.core.checks import checked_name
from playground.core.errors import IllegalMove
from tests.campaign.helpers import latest_id, losing_taps, play, winning_taps


def at_level(number):
    player = Campaigner("Ada", stars=[1] * (number - 1))
    player.start_level(number, None)
    return player


def racing():
    player = Campaigner("Ada")
    player.start_race(None)
    player.elapse(COUNTDOWN)
    return player


def watch(player, seconds=AD_SECONDS):
    player.elapse(seconds)
    player.close_ad(player.ad.number)


def test_levels_open_one_after_another_and_each_can_be_won_without_help():
    player = Campaigner("Ada")
    for level in LEVELS:
        with pytest.raises(ValueError, match=r"to open level|from 1 to 8"):
            player.start_level(level.number + 1, latest_id(player))
        player.start_level(level.number, latest_id(player))
        assert len(set(player.latest.game.position.cars)) == level.number + 2
        play(player, winning_taps(player.latest))
        assert player.stars == [3] * level.number
    assert (player.stamina.points, player.wins, player.losses) == (2, 0, 0)


def test_every_game_has_a_long_seed_of_its_own():
    seeds = {at_level(1).latest.game.seed for _ in range(8)}
    assert len(seeds) == 8
    assert 2**120 < max(seeds) < 2**128


def test_a_help_costs_a_star_and_the_best_is_kept():
    player = at_level(1)
    for helped, stars in [(True, [2]), (False, [3]), (True, [3])]:
        taps = winning_taps(player.latest)
        if helped:
            play(player, ["unlock"])
            watch(player)
        play(player, taps)
        assert player.stars == stars
        player.restart(latest_id(player))


def test_a_request_that_is_repeated_does_nothing():
    player = at_level(2)
    player.start_level(2, None)
    player.start_race(None)
    first, second = winning_taps(player.latest)[:2]
    for ply, move in [(0, first), (0, first), (1, second), (0, first), (2, "delete"), (2, "delete")]:
        player.move(player.latest.id, ply, move)
    watch(player)
    player.close_ad(1)
    player.move(player.latest.id, 2, "delete")
    assert player.latest.game.history == [first, second, "delete"]
    assert (len(player.rounds), player.stamina.points, player.ads) == (1, 9, 1)


def test_a_move_for_an_earlier_round_is_not_made_in_this_one():
    player = at_level(1)
    old = player.latest.id
    player.restart(old)
    player.move(old, 0, winning_taps(player.latest)[0])
    player.give_up(old)
    assert [(each.game.history, each.result) for each in player.rounds] == [([], "left"), ([], None)]


@pytest.mark.parametrize("entry", ["set slots 10", "deal 1", "undo", "tap 9 9", "continue"])
def test_nothing_but_a_legal_move_can_be_asked_for(entry):
    player = at_level(1)
    with pytest.raises(ValueError, match=r"is not a move|not on the board|only for a lost game"):
        play(player, [entry])
    assert (player.latest.game.history, player.ad) == ([], None)


@pytest.mark.parametrize("help_", ["exchange", "delete", "unlock", "continue"])
def test_a_help_is_given_only_for_a_whole_ad(help_):
    player = at_level(3)
    if help_ == "continue":
        play(player, losing_taps(player.latest))
    if help_ == "exchange":
        cells_of = player.latest.game.position.cells_of
        one, other = [cells[0] for cells in map(cells_of, "RBYGP") if cells][:2]
        help_ = "exchange {} {} {} {}".format(*one, *other)
    before = player.latest.game.history[:]
    for seconds, paid in [(AD_SECONDS - 0.1, []), (AD_SECONDS, [help_])]:
        play(player, [help_, *player.latest.game.position.legal_moves()[:1]])  # no tap counts during an ad
        watch(player, seconds)
        assert (player.latest.game.history, player.ad) == (before + paid, None)


def test_stamina_comes_back_a_point_every_two_minutes_up_to_ten():
    stamina = Stamina(points=7)
    for seconds, points, next_in in [(119, 7, 1), (1, 8, 120), (150, 9, 90), (10**9, 10, None)]:
        stamina.elapse(seconds)
        assert (stamina.points, stamina.next_in) == (points, next_in)
    stamina.spend()
    assert stamina.next_in == 120  # time spent full is not saved up


def test_with_no_stamina_a_player_waits_or_watches_an_ad():
    player = Campaigner("Ada", stamina=Stamina(points=0))
    for seconds in (1, AD_SECONDS):
        with pytest.raises(ValueError, match="no stamina"):
            player.start_race(None)
        player.ask_for_stamina()
        watch(player, seconds)
    player.start_race(None)
    assert player.stamina.points == 0
    with pytest.raises(ValueError, match="full"):
        Campaigner("Ben").ask_for_stamina()


def test_the_ai_gets_faster_with_the_win_rate():
    paces = [pace(0, 10**9), pace(0, 0), pace(3, 0), pace(10**9, 0)]
    assert paces == pytest.approx([3.0, 1.95, 1.32, 0.9])


def test_the_ai_waits_for_the_countdown_keeps_its_pace_and_wins_the_same_deal():
    player = Campaigner("Ada")
    player.start_race(None)
    race = player.latest
    with pytest.raises(IllegalMove, match="not started"):
        play(player, winning_taps(race)[:1])
    player.elapse(COUNTDOWN + 1.95 * 48 - 0.01)
    assert (len(race.rival.moves), race.result) == (47, None)
    player.elapse(0.02)
    assert race.rival.last_step(race.deal)[1].outcome == "won"
    play(player, winning_taps(race))
    player.elapse(1000)
    assert (race.result, player.wins, player.losses) == ("outraced", 0, 1)


def test_a_won_race_stays_won():
    player = racing()
    play(player, winning_taps(player.latest))
    player.give_up(player.latest.id)
    player.elapse(1000)
    assert (player.latest.result, player.wins, player.losses, player.stars) == ("won", 1, 0, [])


def test_a_jam_loses_a_race_only_without_a_continue():
    player = racing()
    play(player, [*losing_taps(player.latest), "continue"])
    watch(player)
    assert (player.latest.game.position.over, player.losses) == (False, 0)
    play(player, losing_taps(player.latest))
    player.give_up(player.latest.id)
    assert (player.latest.result, player.losses) == ("jammed", 1)


def test_starting_another_game_loses_the_race():
    player = racing()
    player.start_level(1, player.latest.id)
    assert (player.rounds[0].result, player.losses) == ("left", 1)


def test_an_ad_that_outlasts_the_race_pays_nothing():
    player = racing()
    play(player, ["delete"])
    player.elapse(1000)
    player.close_ad(1)
    assert (player.ad, player.latest.game.history) == (None, [])


def test_a_challenge_is_the_same_deal_and_counts_for_nothing():
    shared, friend = racing().latest, Campaigner("Ben", stamina=Stamina(points=0))
    friend.start_challenge(shared, None)
    friend.restart(friend.latest.id)
    assert friend.latest.game.position == shared.game.position
    play(friend, winning_taps(shared))
    assert (friend.latest.result, friend.wins, friend.losses, friend.stars) == ("won", 0, 0, [])


@pytest.mark.parametrize(
    "name", ["Ada", "x" * 24, "محمد الأمين", "李小龙", "कि" * 24, "🚗" * 24, "<b>'; --", "=1+1", "Zoë"]
)
def test_a_name_may_be_in_any_script(name):
    assert checked_name(f"  {name}\n") == name


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("x" * 25, "up to 24"),
        ("x" + "\u0301" * 500, "up to 24"),
        (" ", "at least one"),
        ("\u200b\u202e", "at least one"),
        ("a\0", "control"),
        ("a\ud800", "control"),
        (None, "must be text"),
    ],
    ids=range(7),
)
def test_a_bad_name_is_refused_with_the_cause(name, cause):
    with pytest.raises(ValueError, match=cause):
        checked_name(name)
