import pytest

import playground as pg
from playground.cli import main
from playground.examples import ConnectFour
from playground.lab.arguments import win_rates
from playground.lab.levels import rate_of

RULES = pg.CarJamRules(characters=18, rows=4, cols=4, gaps=0, slots=4)


def test_levels_land_near_their_aims_in_games_that_they_were_not_chosen_on():
    aims = [0.95, 0.8, 0.65]
    pack = pg.levels(RULES, win_rates=aims, bots="erring", seed=1, workers=1)
    assert list(pack.table.met) == [True] * 3
    for level, aim in zip(pack.levels, aims, strict=True):
        assert pg.simulate(level, 500, "erring", seed=9, workers=1).table.won.mean() == pytest.approx(
            aim, abs=0.1
        )
    assert pg.load(pack.link()).table.equals(pack.table)
    assert (
        pg.levels(RULES, aims[:1], seed=2, workers=1).link()
        == pg.levels(RULES, aims[:1], seed=2, workers=1).link()
    )


def test_an_aim_that_no_deal_meets_is_reported():
    pack = pg.levels(RULES, [1, 0.5], bots="greedy", workers=1)
    assert list(pack.table.met) == [True, False]
    assert "the aim was 50%, and no deal that near was found" in repr(pack)


def test_a_deal_that_cannot_be_won_is_not_offered(own_games):
    class Lock(pg.Game):
        """Half of all deals have no key."""

        class Engine(pg.Position):
            @classmethod
            def deal(cls, rules, rng):
                return cls(rules, key=rng.randrange(2, 40), tried=False, won=False)

            def legal_moves(self):
                return [] if self.tried else list(range(20))

            def apply(self, move, rng):
                self.tried, self.won = True, move == self.key

    pack = pg.levels(Lock, [0] * 8, bots=lambda seen, moves, rng: moves[0], workers=1)
    keys = [level.position.key for level in pack.levels]
    assert len(set(keys)) == 8
    assert max(keys) < 20


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ((RULES, [90, 70]), "shares from 0 to 1"),
        ((RULES, []), "shares from 0 to 1"),
        ((RULES, [0.5] * 101), "up to 100 levels"),
        ((ConnectFour, [0.9, 0.5]), "too few different deals"),
        ((pg.CarJam(start=pg.CarJam(RULES).snapshot()), [0.5]), "fresh deals"),
    ],
)
def test_what_cannot_be_done_is_refused(arguments, why):
    with pytest.raises(ValueError, match=why):
        pg.levels(*arguments, workers=1)


def test_a_level_made_by_hand_gets_a_rate():
    [level] = pg.Pack([pg.CarJam(RULES, 1)]).contents
    wins = pg.simulate(level.game(), 50, "erring", workers=1).table.won.sum()
    assert (rate_of(level, 50).bot, rate_of(level, 50).wins) == ("erring", wins)


def test_the_command_writes_a_pack_and_replaces_none(tmp_path, capsys):
    command = ["levels", "carjam", "--set", "characters=12", "--win-rates", "100%", "--workers", "1"]
    command += ["--levels", "2", "--title", "Week 2", "--output", str(tmp_path / "pack.json")]
    assert main(command) == 0
    assert repr(pack := pg.load(tmp_path / "pack.json")) in capsys.readouterr().out
    assert (pack.title, len(pack)) == ("Week 2", 2)
    assert main(command) == 2
    assert "exists already" in capsys.readouterr().err


@pytest.mark.parametrize("typed", ["90%,50%,10%", "0.9, 0.5, 0.1", "90 %; 50 %; 10 %", ".9 .5 .1"])
def test_rates_as_they_are_typed(typed):
    assert win_rates(typed, None) == [0.9, 0.5, 0.1]
    assert win_rates(typed, 5) == [0.9, 0.7, 0.5, 0.3, 0.1]
