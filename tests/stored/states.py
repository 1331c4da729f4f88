"""What "the same state" means for each thing that is stored, as JSON data."""

from dataclasses import asdict

from playground.app.pages.campaign.campaign import Campaign
from playground.app.pages.tables.classes.classroom import Classroom
from playground.app.pages.tables.classes.store import ClassStore
from playground.app.pages.tables.registry import Registry

NOW = 1_790_000_000.0
"""The clock stands still, or the stored games and tables would expire."""

ADA, BEN = "ada0" * 8, "be40" * 8
TAB = "7ab0" * 8


def registry_in(store):
    return Registry(store, lambda: NOW)


def campaign_in(store):
    return Campaign(store, lambda: NOW)


def of_lines(game):
    twin, ends = game.copy(), []
    for line in range(len(game.lines)):
        twin.follow(line)
        ends.append(twin.snapshot())
    return {"lines": game.lines, "line": game.tree.present, "ends": ends}


def of_game(game):
    frames = game.timeline.frames
    return {
        "history": game.history,
        "undone": [frame.entry for frame in frames[len(game.history) + 1 :]],
        "seats": list(map(str, game.seated)),
        "seed": game.seed,
        "first": frames[0].snapshot(),
        "now": game.snapshot(),
        "last": frames[-1].snapshot(),
        "task": game.task and asdict(game.task),
    } | of_lines(game)


def of_experiment(experiment):
    return asdict(experiment) | {"grid": {"lines": experiment.grid.lines}}


def of_round(played):
    game = played.game
    of_its_game = {"seed": game.seed, "deal": played.deal.snapshot(), "moves": game.history}
    return asdict(played) | of_its_game | {"now": game.position.snapshot()}


def of_player(player):
    return asdict(player) | {"rounds": [of_round(player.latest)]}


def of_table(table):
    results = [vars(result) | {"record": None} for result in table.results]
    return {"company": asdict(table.seating), "game": of_game(table.game), "results": results}


CLASS = "222-333-444"


def class_in(store):
    return Classroom(CLASS, ClassStore(store).load(CLASS), ClassStore(store))


def of_pack(pack):
    rates = [level.rate and asdict(level.rate) for level in pack.contents]
    return {"title": pack.title, "levels": [*map(of_game, pack.levels)], "rates": rates}


def of_class(room):
    rows = [*room.players.values(), *room.attempts]
    return {"host": room.host, "pack": of_pack(room.pack), "rows": [*map(asdict, rows)]}
