"""`python -m tests.stored.make NAME` adds a folder of what this version stores. Never change an old one.

Until its version is released, a folder can be deleted and made again.
`expected.json` is taken from the living objects, and not from reading the files back.
"""

import json
import sys
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import playground as pg
from playground.app.pages.pathfinding import experiment as saved
from playground.app.pages.pathfinding.experiment import GridExperiment
from playground.app.pages.tables.classes.store import ClassStore
from playground.app.pages.tables.codes import person_with
from playground.core.history.record import LOCAL_APP
from playground.core.registry import GAMES
from playground.games.eel.career import STAGES, Career
from playground.games.shamano.cards import SKILL
from playground.games.shamano.skills import SKILLS
from playground.pathfinding.settings import SearchSettings
from playground.runtime.background import all_inline
from playground.store.store import Store
from tests.campaign.helpers import play, winning_taps
from tests.examples import played
from tests.stored import states
from tests.stored.states import ADA, BEN, NOW, TAB
from tests.stored.typed_game import begun


def with_other_lines(game, **rules):
    """A line under other rules, a new deal off that one, and a move off the first. Then back to the first."""
    entries = len(game.history)
    game.what_if(**rules)
    game.undo()
    game.deal(5)
    game.follow(0)
    game.seek(1)
    game.play(next(move for move in game.legal_moves() if str(move) != game.lines[0][1]))
    game.follow(0)
    game.seek(entries)
    return game


def task():
    """Begun twice."""
    game = pg.load(played(pg.CarJam(seed=7), 9).link(task="Win, “señor” <b>Ada</b> & Ben", at=3))
    for move in game.legal_moves()[:2]:
        game.seek(0)
        game.play(move)
    return game


def carjam():
    game = played(pg.CarJam(seed=7), 4)
    game.play("set slots 4; colors red, blue, green, yellow, pink")
    for entry in ["delete", "unlock", "set rows 5; characters 30"]:
        game.play(entry)
    played(game, 100).deal(2**100)
    one, other = (game.position.cells_of(color)[0] for color in "RB")
    game.play("exchange {} {} {} {}".format(*one, *other))
    played(game, 100, "random").play("continue")
    played(game, 2, "greedy").undo()
    return with_other_lines(game, slots=3)


def eel():
    game = played(pg.Eel(pg.EelRules(wild_chance=0.3, patience=3), seed=7), 90, "greedy")
    game.set(players=2)
    for seconds in (0.4, 7.5, 90):
        game.play(f"{game.legal_moves()[0]} after {seconds}")
    game.set(line_points=12.5)
    played(game, 40, "random")
    played(game, 20, "beam").undo()
    return with_other_lines(game, patience=2)


def shamano():
    """Long enough for every skill to be cast."""
    game = played(pg.Shamano(pg.ShamanoRules(max_health=60), seed=7), 20, "eager")
    game.set(anger=True, shield_duration=2)
    uncast = {skill.title for skills in SKILLS.values() for skill in skills.values()}
    while uncast:
        if game.over:
            game.deal(game.seed + 1)
        skills = SKILLS[game.position.players[game.turn].shaman]
        casts = (move for move in game.legal_moves() if move.card and move.card.rank == SKILL)
        game.play(
            next(
                (move for move in casts if skills[move.card.color].title in uncast), game.decide("eager").move
            )
        )
        uncast -= {event.get("skill") for event in game.position.events}
    played(game, 1000, "eager").deal(1)
    played(game, 30, "priority").undo()
    return with_other_lines(game, shield_duration=3)


def typed():
    return begun()


def experiment():
    sides = (
        SearchSettings(heuristic="euclidean", diagonal=True, weight=1.5),
        SearchSettings("greedy", tie_break="newest"),
    )
    return GridExperiment(pg.Grid.from_text("..#..9\n.5#.0.\n......"), (0, 1), (1, 5), sides, step=4)


def sandbox(store):
    game = with_other_lines(played(pg.Shamano(seed=11), 25, "priority"), anger=True)
    store.save(store.profile(ADA), TAB, game.record().to_json(compact=True))
    return states.of_game(game)


def career(store):
    earned = Career()
    for seed in range(4):
        game = played(pg.Eel(pg.EelRules(**STAGES[earned.stage].rules()), seed), 500, "beam")
        earned = earned.after(game.position, seed)
    store.note(store.profile(ADA), "eel", asdict(earned))
    return asdict(earned)


def campaign(store):
    """A race given up, a level won, and the next one begun."""
    with states.campaign_in(store).player(store.profile(ADA)) as player:
        player.name = "Ada Ñ"
        player.start_race(None)
        player.start_level(1, player.latest.id)
        play(player, winning_taps(player.latest))
        player.start_level(2, player.latest.id)
        play(player, winning_taps(player.latest)[:9])
    return {"player": states.of_player(player), "finished": [*map(states.of_round, player.rounds[:2])]}


def table(store):
    """Two people, with one game finished and rated, and the next under way."""
    ada, ben = map(person_with, (ADA, BEN))
    shared = states.registry_in(store).open(GAMES["shamano"], {"players": 2}, ada, "Ada Ñ")
    shared.seating.name_newcomer(ben, "Ben")
    shared.sit(ben, 1)
    shared.start(ada)
    first = states.of_game(played(shared.game, 1000, "eager"))
    shared.rate(ben, 1, 4, "Close, “very”.")
    shared.start(ada)
    shared.set_rules(ada, {"anger": True})
    played(shared.game, 6, "priority")
    return {"code": shared.code, "table": states.of_table(shared), "replay": first}


def pack():
    chosen = pg.levels(pg.CarJamRules(characters=12), [1], seed=1, workers=1)
    return pg.Pack(
        [*chosen.contents, task(), pg.Eel(seed=3), played(pg.Shamano(seed=2), 4, "priority")], "Week “2”"
    )


def classroom(store):
    """One player, who has won a level, given up a try and begun another."""
    ClassStore(store).add(states.CLASS, person_with(ADA), levels := pack())
    room = states.class_in(store)
    room.join(ben := person_with(BEN), "Ben Ñ")
    at = room.open_level(ben, 0)
    for move in played(levels.contents[0].game(), 99).history:
        at.move(move)
    at = room.open_level(ben, 1)
    with all_inline():
        for _ in range(2):
            at.start_again()
            at.move(at.game.legal_moves()[0])
    return states.of_class(room)


def make(folder):
    folder.mkdir()
    expected, links = {}, {}
    for make_game in (carjam, eel, shamano, task, typed):
        name, game = make_game.__name__, make_game()
        game.save(folder / f"{name}.json")
        expected[name], links[name] = states.of_game(game), game.link()
    pack().save(folder / "pack.json")
    expected["pack"], links["pack"] = states.of_pack(pack()), pack().link()
    (folder / "grid.txt").write_text(saved.to_text(experiment()), encoding="utf-8")
    expected["grid"], links["grid"] = (
        states.of_experiment(experiment()),
        saved.to_link(experiment(), LOCAL_APP),
    )
    with closing(Store(folder / "playground.sqlite3", lambda: NOW)) as store:
        expected |= {fill.__name__: fill(store) for fill in (sandbox, career, campaign, table, classroom)}
    for name, data in [("expected", expected), ("links", links)]:
        lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in data.items())
        (folder / f"{name}.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    make(Path(__file__).parent / sys.argv[1])
