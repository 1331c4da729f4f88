"""`playground simulate`, `sweep`, `tune`, `study` and `levels`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from playground.cli import with_files
from playground.core.game import Game
from playground.core.registry import GAMES
from playground.lab import arguments, experiments
from playground.lab.findings import findings, text
from playground.lab.levels import GAMES_A_LEVEL, levels
from playground.lab.plan import Plan, Setup, plan
from playground.lab.results import Results, as_csv
from playground.lab.simulate import carry_out
from playground.lab.tuning.tune import TUNING_GAMES
from playground.runtime import files

INTERRUPTED = 130
EACH = "for each set of rules (default: 1000, or the study's)"
BUDGET = f"the whole budget (default: {TUNING_GAMES})"


def add_to(commands: Any) -> None:
    simulate = _command(
        commands, "simulate", "Play many games between bots, and give each measure.", _simulate
    )
    _add_rules(simulate)
    simulate.add_argument("--compare", action="store_true", help="also play the defaults, on the same seeds")

    sweep = _command(commands, "sweep", "Simulate every combination of some rules' values.", _sweep)
    _add_rules(sweep)
    _add_values(sweep)

    tune = _command(
        commands, "tune", "Find the smallest change of rules that meets some goals.", None, BUDGET
    )
    _add_rules(tune)
    _add_values(tune)
    tune.add_argument(
        "--goal",
        action="append",
        required=True,
        metavar="MEASURE=LOW:HIGH",
        help='such as "win rate=45%%:55%%", or "turns=:60" with an open end',
    )
    tune.add_argument(
        "--confirm", type=int, metavar="N", help="games kept for the verdict (default: a third)"
    )
    tune.set_defaults(run=_tune)

    study = _command(commands, "study", "Repeat one of a game's ready-made experiments.", _study)
    study.add_argument(
        "name", help="; ".join(f"{k}: {', '.join(g.studies)}" for k, g in GAMES.items() if g.studies)
    )

    purpose = "Choose deals along a curve of win rates, and write them as a pack."
    pack = _command(commands, "levels", purpose, None, f"the whole budget (default: {GAMES_A_LEVEL} a level)")
    _add_rules(pack, seating=False)
    pack.add_argument("--win-rates", required=True, metavar="RATES", help="such as 90%%,70%%,40%%")
    pack.add_argument("--levels", type=int, metavar="N", help="spread this many along those rates")
    pack.add_argument("--title")
    pack.add_argument("--output", default="pack.json", metavar="FILE", help="a new file (default: pack.json)")
    pack.set_defaults(run=_levels)


def _command(commands: Any, name: str, purpose: str, plans: Any, games: str = EACH) -> ArgumentParser:
    parser: ArgumentParser = commands.add_parser(name, help=purpose, description=purpose)
    parser.add_argument("game", help=", ".join(GAMES))
    parser.add_argument("--games", type=int, metavar="N", help=games)
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    parser.add_argument("--workers", type=int, metavar="N", help="processes (default: one for each core)")
    parser.add_argument(
        "--csv", metavar="FILE", help="write a row for each game, set of tuned rules, or level"
    )
    with_files.add_option(parser)
    parser.set_defaults(run=_run, plans=plans, shown=None)
    return parser


def _add_rules(parser: ArgumentParser, seating: bool = True) -> None:
    parser.add_argument("--bots", metavar="BOTS", help="one, or a list such as mcts:playouts=50,random")
    if seating:
        turns = "the bots, and any characters, take turns in the seats"
        parser.add_argument("--rotate", action="store_true", help=turns)
        opening = "random moves first, the same for each seating"
        parser.add_argument("--opening", type=int, default=0, metavar="N", help=opening)
    parser.add_argument("--preset", metavar="NAME", help="start from named rules")
    parser.add_argument("--rules", metavar="FILE", help="rules in a TOML or JSON file, or a saved game")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="change a rule")


def _add_values(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--vary",
        action="append",
        required=True,
        metavar="NAME=VALUES",
        help="such as slots=3,4,5 or max_health=20:40:5; a slash separates values that are lists",
    )


def _game(asked: Namespace) -> type[Game]:
    game = with_files.game_named(asked.game)
    if asked.csv:
        files.check_writable(asked.csv)
    return game


def _run(asked: Namespace) -> int:
    results = Results(asked.plans(_game(asked), asked))
    try:
        carry_out(results, asked.workers)
        print(text(results, findings(results, asked.shown)))
    finally:  # the games before a bot's fault are worth having too
        if asked.csv and results.played:
            plain = not results.plans[0].labels  # one simulation: programs read its file as `run.table`
            files.write_whole(asked.csv, as_csv(results.table()) if plain else results.csv())
    return INTERRUPTED if results.partial else 0


def _tune(asked: Namespace) -> int:
    from playground.lab.tuning.tune import Tuned  # the other commands start without NumPy
    from playground.lab.tuning.tuner import Tuner

    setup, axes = _varied(_game(asked), asked)
    tuner = Tuner(setup, axes, arguments.goals(asked.goal), *_settings(asked, TUNING_GAMES), asked.confirm)
    try:
        carry_out(tuner, asked.workers)
        print(Tuned(tuner))
    finally:
        if asked.csv and tuner.games:
            files.write_whole(asked.csv, tuner.csv())
    return INTERRUPTED if tuner.partial else 0


def _levels(asked: Namespace) -> int:
    _, setup = arguments.setups(_game(asked), asked.preset, asked.rules, asked.set)
    aims = arguments.win_rates(asked.win_rates, asked.levels)
    files.check_writable(asked.output)
    if files.path_of(asked.output).is_file():
        raise ValueError(f"{files.named(asked.output)} exists already. Name a new file with --output.")
    settings = {"title": asked.title, "games": asked.games, "workers": asked.workers}
    pack = levels(setup.new_game(), aims, arguments.bots(asked.bots), asked.seed, **settings)
    print(pack)
    pack.save(asked.output)
    print(f"Wrote {asked.output}")
    if asked.csv:
        files.write_whole(asked.csv, as_csv(pack.table))
    return INTERRUPTED if len(pack) < len(aims) else 0


def _settings(asked: Namespace, games: int = 1000) -> tuple[int, Any, int, bool]:
    return games if asked.games is None else asked.games, arguments.bots(asked.bots), asked.seed, asked.rotate


def _setups(game: type[Game], asked: Namespace) -> list[Setup]:
    return [
        each.opened(asked.opening) for each in arguments.setups(game, asked.preset, asked.rules, asked.set)
    ]


def _simulate(game: type[Game], asked: Namespace) -> list[Plan]:
    plain, chosen = _setups(game, asked)
    if not asked.compare:
        return [plan(chosen, *_settings(asked))]
    if chosen == plain:
        which = "the default rules" if plain.start is None else "the saved game's own rules"
        raise ValueError(f"These are {which}. Change one with --set, --rules or --preset to compare.")
    baseline = "defaults" if plain.start is None else "as saved"
    return experiments.compared({baseline: plain, "changed": chosen}, *_settings(asked))


def _sweep(game: type[Game], asked: Namespace) -> list[Plan]:
    return experiments.swept(*_varied(game, asked), *_settings(asked))


def _varied(game: type[Game], asked: Namespace) -> tuple[Setup, dict[str, list[Any]]]:
    _, chosen = _setups(game, asked)
    axes = arguments.axes(game, asked.vary)
    if both := axes.keys() & {change.partition("=")[0].strip() for change in asked.set}:
        raise ValueError(f"{min(both)} is under both --set and --vary; name it once.")
    return chosen, axes


def _study(game: type[Game], asked: Namespace) -> list[Plan]:
    study = experiments.study_of(game, asked.name)
    asked.shown = study.measures
    return experiments.studied(game, study, study.games if asked.games is None else asked.games, asked.seed)
