import asyncio
import csv
import io

import pytest

import playground as pg
from playground.app.pages.tables import limits
from playground.app.pages.tables.results import results_csv
from playground.app.pages.tables.seating import OpenTab
from playground.core.history.record import Record
from tests.tables.helpers import (
    ANA,
    BEN,
    CY,
    DEE,
    PEOPLE,
    enter,
    finish,
    gathered,
    leave,
    move,
    refused,
    started,
)
from tests.ui.harness import until

# Seats


def test_people_take_seats_bots_fill_the_rest_and_latecomers_watch(registry):
    table = gathered(registry)
    table.sit(BEN, 2)
    table.choose_bot(ANA, 3, "random")
    enter(table, CY)
    with refused(table, "Ben has that seat"):
        table.sit(CY, 2)
    table.start(ANA)
    assert table.game.record().seats == ["human", "priority", "human", "random"]
    with refused(table, "only before a game starts"):
        table.sit(CY, 1)
    assert [table.seat_played_by(person) for person in (ANA, BEN, CY)] == [0, 2, None]


@pytest.mark.parametrize("seat", [-1, 4, True, "1"])
def test_there_are_only_the_games_seats(registry, seat):
    table = gathered(registry)
    with refused(table, "from 0 to 3"):
        table.sit(BEN, seat)


def test_a_host_may_only_watch_and_may_free_a_seat(registry):
    table = gathered(registry, 3)
    with refused(table, "only by the host"):
        table.free(BEN, 2)
    for person, seat in [(ANA, 0), (BEN, 1), (ANA, 2)]:
        table.free(person, seat)
    table.start(ANA)
    assert table.game.record().seats == ["priority"] * 4


def test_fewer_seats_move_people_up_but_put_nobody_out(registry):
    table = gathered(registry, 3, players=6)
    table.sit(CY, 5)
    with refused(table, "3 people are seated"):
        table.set_rules(ANA, {"players": 2})
    table.set_rules(ANA, {"players": 3})
    assert [seat.person for seat in table.seating.seats] == [ANA, BEN, CY]


@pytest.mark.parametrize(
    ("name", "why"),
    [
        (" \n", "at least one"),
        ("\u200b", "at least one"),
        ("x" * 25, "up to 24"),
        (" ANA ", "already called"),
    ],
)
def test_a_name_is_short_and_ones_own(registry, name, why):
    table = gathered(registry)
    with refused(table, why):
        table.rename(BEN, name)


def test_a_newcomer_cannot_bring_a_name_that_is_in_use(registry):
    table = gathered(registry)
    table.enter(OpenTab(CY), "ana")
    table.enter(OpenTab(DEE))
    assert [table.seating.names[person] for person in (CY, DEE)] == ["Guest 1", "Guest 2"]


def test_watchers_are_limited_but_a_player_always_gets_in(registry):
    table = started(registry)
    leave(table, BEN)
    watchers = [enter(table, f"watcher {n}") for n in range(limits.WATCHERS)]
    with refused(table, "full: it has 40 watchers"):
        enter(table, CY)
    enter(table, BEN)
    table.leave(watchers[0])
    enter(table, CY)
    assert "watcher 0" not in table.seating.names


def test_a_persons_oldest_tab_gives_way(registry):
    table = gathered(registry)
    tabs = [enter(table, CY) for _ in range(limits.TABS_A_PERSON + 1)]
    assert [bool(tab.dismissed) for tab in tabs] == [True, False, False, False]


# Moves


def test_a_move_out_of_turn_or_by_a_watcher_is_refused_whether_or_not_it_is_legal(registry):
    """Or trying cards would tell what the player to move holds."""
    table = started(registry)
    enter(table, CY)
    for text in [*map(str, table.game.legal_moves()), "play R0 at 1", "play Wild4 red", "nonsense"]:
        for person, why in [
            (BEN, r"^It is not your turn\.$"),
            (CY, r"^You are watching, so you cannot move\.$"),
        ]:
            with refused(table, why):
                table.move(person, text, table.game.revision)


def test_a_move_sent_twice_or_on_a_stale_position_is_refused(registry):
    table = started(registry, game="eel")
    first, text = table.game.revision, str(table.game.legal_moves()[0])
    table.move(ANA, text, first)
    with refused(table, "had moved on"):
        table.move(ANA, text, first)
    move(table)
    for revision in (first, table.game.revision - 1, table.game.revision + 1):
        with refused(table, "had moved on"):
            table.move(ANA, str(table.game.legal_moves()[0]), revision)


def test_a_move_from_the_last_game_does_not_fit_the_rematch(registry):
    table = started(registry)
    first = table.game.revision
    finish(table).start(ANA)
    with refused(table, "had moved on"):
        table.move(ANA, "draw", first)


@pytest.mark.parametrize("entry", ["deal 7", "set shield_duration 9", "SET  max_turns 1"])
def test_an_entry_is_not_a_move(registry, entry):
    table = started(registry)
    with refused(table, "is not a move"):
        move(table, entry)


def test_nobody_moves_or_sees_a_hand_before_the_start(registry):
    table = gathered(registry)
    assert table.seat_played_by(ANA) is None
    with refused(table, "only during a game"):
        move(table)


def test_the_server_times_constructions_moves(registry, clock):
    table = started(registry, game="eel")
    for seconds in (30, 7.5):
        clock.now += seconds
        shift = table.game.legal_moves()[0]
        move(table, f"{shift} after 0.1")
    assert [entry.partition(" after ")[2] for entry in table.game.history] == ["", "7.5"]
    with refused(table, "who shifts a row"):
        move(table, "col 0 up")


def test_bots_move_in_their_seats_but_not_before_the_start(registry):
    async def scenario():
        table = gathered(registry, 1, max_turns=5)
        table.free(ANA, 0)
        table.driver.speed = 8
        table.driver.join()
        table.driver.wake()
        assert not table.driver._driving
        table.start(ANA)
        await until(lambda: table.seating.phase == "over")
        return table

    table = asyncio.run(scenario())
    assert Record.from_json(table._store.load(table.code).record).entries == table.game.history != []


# Rules


@pytest.mark.parametrize(
    "action",
    [
        lambda table: table.set_rules(BEN, {"anger": True}),
        lambda table: table.start(BEN),
        lambda table: table.gather(BEN),
        lambda table: table.choose_bot(BEN, 2, "random"),
    ],
)
def test_some_things_are_only_for_the_host(registry, action):
    table = gathered(registry)
    with refused(table, "only by the host"):
        action(table)


def test_a_table_offers_the_games_own_bots_and_random(registry):
    table = gathered(registry)
    assert list(table.bots) == ["priority", "mcts", "eager", "random"]
    with refused(table, "no bot 'minimax'"):
        table.choose_bot(ANA, 3, "minimax")


def test_a_rule_change_is_in_the_log_and_the_record_and_stays_for_the_rematch(registry):
    table = started(registry)
    table.set_rules(ANA, {"shield_duration": 3, "anger": True, "stacking": True})
    assert table.seating.log[-1] == "Ana changes Shield duration from 1 to 3; Anger from off to on."
    assert table.game.history == ["set shield_duration 3; anger true"]
    finish(table).start(ANA)
    assert (table.game.rules.shield_duration, table.game.history) == (3, [])


def test_no_seed_is_small_or_dealt_twice(registry):
    table = gathered(registry)
    seeds = [table.game.seed]
    for step in [lambda: table.set_rules(ANA, {"players": 2}), *[lambda: table.start(ANA)] * 2]:
        step()
        seeds.append(table.game.seed)
        if table.seating.phase == "playing":
            with refused(table, "Hand size can be changed only before a game starts"):
                table.set_rules(ANA, {"hand_size": 12})
            finish(table)
    assert len(set(seeds)) == 4
    assert min(seeds) > 2**80


def test_a_finished_game_cannot_be_revived_now_that_its_seed_is_known(registry):
    table = finish(started(registry, game="eel", move_limit=2))
    with refused(table, "only before a game starts"):
        table.set_rules(ANA, {"move_limit": 99})


def test_construction_is_for_two(registry):
    table = gathered(registry, game="eel", players=1)
    assert len(table.seating.seats) == 2
    with refused(table, "always has Players at 2"):
        table.set_rules(ANA, {"players": 1})


def test_rule_changes_and_games_are_limited(registry, monkeypatch):
    monkeypatch.setattr(limits, "RULE_CHANGES_A_GAME", 1)
    monkeypatch.setattr(limits, "GAMES_A_TABLE", 1)
    table = started(registry)
    table.set_rules(ANA, {"anger": True})
    with refused(table, "up to 1 rule changes"):
        table.set_rules(ANA, {"anger": False})
    finish(table)
    with refused(table, "Open a new one"):
        table.start(ANA)


# Dropping out


def test_after_the_grace_the_host_may_hand_a_seat_to_a_bot_and_its_player_may_take_it_back(registry, clock):
    table = started(registry, 3)
    leave(table, BEN)
    clock.now += limits.GRACE_SECONDS - 1
    for seat in (1, 2):
        with refused(table, "away for 30 seconds"):
            table.hand_over(ANA, seat)
    clock.now += 1
    with refused(table, "only by the host"):
        table.hand_over(CY, 1)
    table.hand_over(ANA, 1)
    assert list(map(str, table.game.seated)) == ["human", "priority", "human"]

    enter(table, BEN)
    with refused(table, "No bot is playing for you"):
        table.take_back(CY)
    assert table.seat_played_by(BEN) is None
    table.take_back(BEN)
    assert (table.seat_played_by(BEN), list(map(str, table.game.seated))) == (1, ["human"] * 3)


def test_stopping_a_game_gives_a_seat_back_to_who_has_returned_and_frees_that_of_who_has_not(registry, clock):
    table = started(registry, 3)
    leave(table, BEN), leave(table, CY)
    clock.now += limits.GRACE_SECONDS
    for seat in (1, 2, 2):
        table.hand_over(ANA, seat)
    enter(table, BEN)
    table.gather(ANA)
    assert table.seating.log[-2:] == [
        "Ben has the seat of Rain again.",
        "Cy is still away, so the seat of Fire is free.",
    ]
    table.start(ANA)
    assert (table.seat_played_by(BEN), list(map(str, table.game.seated))) == (
        1,
        ["human", "human", "priority"],
    )


def test_a_request_that_is_repeated_does_nothing(registry):
    table = gathered(registry)
    table.sit(BEN, 1)
    table.start(ANA)
    before = table.game.record(), table.seating.log
    table.start(ANA)
    assert (table.game.record(), table.seating.log) == before
    assert table.seating.log.count("Ben sits down as Rain.") == 1


def test_a_change_is_in_the_store_before_any_tab_or_watcher_hears_of_it(registry):
    table, stored = started(registry), []

    def look(*event):
        stored.append(Record.from_json(table._store.load(table.code).record).entries)

    enter(table, CY).changed = look
    table.game.param.watch(look, "revision")
    move(table)
    assert stored == [table.game.history] * 2


def test_coming_back_in_time_starts_the_grace_afresh(registry, clock):
    table = started(registry)
    for _ in range(3):
        leave(table, BEN)
        clock.now += limits.GRACE_SECONDS - 1
        assert not table.overdue(1)
        enter(table, BEN)
    assert table.seat_played_by(BEN) == 1


def test_a_lost_connection_and_the_end_of_the_grace_are_announced(registry, clock):
    table = started(registry)
    ana, ben = table.tabs
    heard = []
    ana.changed, ben.connected = lambda: heard.append(table.overdue(1)), lambda: False
    for seconds in (0, 1, limits.GRACE_SECONDS, 1):
        clock.now += seconds
        registry.tick()
    assert heard == [False, True]


def test_a_turn_that_never_ends_counts_as_being_away(registry, clock):
    table = started(registry, game="eel")
    move(table)
    clock.now += limits.STALL_SECONDS
    assert [table.overdue(seat) for seat in (0, 1)] == [False, True]


def test_the_players_can_go_on_without_a_host_who_has_gone(registry, clock):
    table = started(registry)
    enter(table, CY)
    leave(table, ANA)
    clock.now += limits.GRACE_SECONDS
    with refused(table, "only by the host"):
        table.hand_over(CY, 0)
    table.hand_over(BEN, 0)
    assert list(map(str, table.game.seated)) == ["priority", "human"]


# Afterwards


def test_a_replay_opens_only_when_its_game_is_over_or_stopped(registry):
    table = started(registry)
    move(table)
    with refused(table, "no finished game 1"):
        table.result(1)
    history = finish(table).game.history
    table.start(ANA)
    assert pg.Shamano.from_record(Record.from_json(table.result(1).record)).history == history
    for number in (0, -1, 2):
        with refused(table, "no finished game"):
            table.result(number)
    table.gather(ANA)
    assert (table.result(2).about["outcome"], table.seating.phase) == (
        "The host stopped the game.",
        "gathering",
    )


@pytest.mark.parametrize(
    ("rating", "comment", "why"), [(0, "", "1 to 5"), (6, "", "1 to 5"), (3, "x" * 501, "up to 500")]
)
def test_a_rating_and_a_comment_are_bounded(registry, rating, comment, why):
    table = finish(started(registry))
    with refused(table, why):
        table.rate(BEN, 1, rating, comment)


def test_watchers_cannot_use_up_the_players_ratings(registry, monkeypatch):
    monkeypatch.setattr(limits, "RATINGS_A_GAME", 1)
    table = finish(started(registry))
    enter(table, CY), enter(table, DEE)
    table.rate(CY, 1, 3, "")
    with refused(table, "which is the limit"):
        table.rate(DEE, 1, 3, "")
    table.rate(BEN, 1, 3, "")


def test_the_spreadsheet_has_results_and_ratings_and_its_text_stays_text(registry):
    table = started(registry, max_health=30)
    table.set_rules(ANA, {"anger": True})
    table.rename(BEN, "@Bén")
    finish(table)
    enter(table, CY)
    table.rate(BEN, 1, 2, "first thoughts")
    table.rate(BEN, 1, 5, '=1+1, "really"\nand 日本語')
    table.rate(CY, 1, 1, "-2")

    text = results_csv({table.code: table.results})
    ana, ben, cy = rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    assert [(row["role"], row["name"], row["rating"]) for row in rows] == [
        ("Wind", "Ana", ""),
        ("Rain", "'@Bén", "5"),
        ("watcher", "Cy", "1"),
    ]
    assert (ben["comment"], cy["comment"]) == ('\'=1+1, "really"\nand 日本語', "'-2")
    assert [ana["won"], ben["won"]].index("1") == table.game.position.winner
    assert (ana["rules"], ana["rule_changes"]) == ("players 2; max_health 30", "after move 0: set anger true")
    assert (ana["ended"], int(ana["moves"])) == ("2027-01-15T08:00:00+00:00", len(table.game.history) - 1)
    assert not any(person in text for person in PEOPLE)
    assert registry.results_of(ANA) == text
    assert registry.results_of(BEN).count("\n") == 1
