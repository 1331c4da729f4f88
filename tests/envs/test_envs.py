import copy
import pickle
import subprocess
import sys
from random import Random

import gymnasium
import numpy as np
import param
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from hypothesis import given, settings
from hypothesis import strategies as st
from pettingzoo import test as pettingzoo_test

import playground as pg
from playground.envs import CarJamEnv, EelEnv, ShamanoEnv
from playground.games.carjam.rules import LETTERS
from playground.games.shamano.cards import CARDS


def extreme(model, end, **others):
    """Every number at its lowest (0) or highest (1), and every switch likewise."""
    declared = model.declared().items()
    numbers = {name: rule.bounds[end] for name, rule in declared if isinstance(rule, param.Number)}
    switches = {name: bool(end) for name, rule in declared if isinstance(rule, param.Boolean)}
    return model(**numbers | switches | others)


SOLO = {
    "jam": ("CarJam", None),
    "jam lowest": ("CarJam", extreme(pg.CarJamRules, 0, colors=["black"])),
    "jam highest": ("CarJam", extreme(pg.CarJamRules, 1, colors=list(LETTERS), tangle=0.3)),
    "jam tangled": ("CarJam", pg.CarJamRules(rows=3, cols=12, slots=1, tangle=1, characters=20)),
    "eel": ("Eel", None),
    "eel lowest": ("Eel", extreme(pg.EelRules, 0)),
    "eel highest": ("Eel", extreme(pg.EelRules, 1)),
    "eel wild": (
        "Eel",
        pg.EelRules(size=5, kinds=2, wild_chance=0.5, bucket_after=0, hole_every=1, patience=1, players=2),
    ),
}
TABLES = {
    "default": None,
    "lowest": extreme(pg.ShamanoRules, 0, reverse_colors=[], shamans=["wind"]),
    "highest": extreme(pg.ShamanoRules, 1, reverse_colors=["red", "yellow", "green", "blue"]),
    "deadly": pg.ShamanoRules(players=6, max_health=3, shamans=["fire", "rain"]),
    "angry": pg.ShamanoRules(players=3, anger=True, anger_limit=2, shield_duration=4, hand_size=3),
}
solo = pytest.mark.parametrize(("name", "rules"), SOLO.values(), ids=SOLO)
tables = pytest.mark.parametrize("rules", TABLES.values(), ids=TABLES)


def legal(env, mask):
    assert mask.dtype == np.int8
    return sorted(env.move_of(action) for action in np.flatnonzero(mask))


def follow_solo(env, twin, most=60):
    """Random play, held at every step to a Game with the same seed. Returns the rewards."""
    observation, info = env.reset(seed=twin.seed)
    env.action_space.seed(twin.seed)
    rewards = []
    while not twin.over and len(rewards) < most:
        assert legal(env, info["action_mask"]) == sorted(map(str, twin.legal_moves()))
        action = env.action_space.sample(info["action_mask"])
        twin.play(env.move_of(action))
        observation, reward, terminated, truncated, info = env.step(action)
        assert observation in env.observation_space
        assert (terminated, truncated, info["won"]) == (twin.over, False, twin.position.outcome == "won")
        rewards.append(reward)
    assert env.game().snapshot() == twin.snapshot()
    return rewards


def turns(env, seed, most=150):
    """Random play. Yields each agent before it acts."""
    env.reset(seed=seed)
    rng = np.random.default_rng(seed)
    for agent in env.agent_iter(most):
        yield agent
        observation, _, terminated, _, _ = env.last()
        env.step(None if terminated else rng.choice(np.flatnonzero(observation["action_mask"])))


# The libraries' own checks. A warning from them fails the test too.


@solo
def test_check_env(name, rules):
    check_env(gymnasium.make(f"playground/{name}-v0", rules=rules).unwrapped)


@tables
def test_api_test_and_seed_test(rules):
    env = ShamanoEnv(rules)
    for seat, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(seat)
    pettingzoo_test.api_test(env, num_cycles=100)
    pettingzoo_test.seed_test(lambda: ShamanoEnv(rules), num_cycles=50)


def test_render_test():
    pettingzoo_test.render_test(ShamanoEnv)


def test_environments_run_side_by_side_in_a_vector():
    envs = gymnasium.make_vec("playground/CarJam-v0", 3, rules=pg.CarJamRules(slots=2))
    _, info = envs.reset(seed=1)
    ended = 0
    for _ in range(20):
        _, _, terminated, _, info = envs.step(info["action_mask"].argmax(axis=1))
        ended += terminated.sum()
        assert not info["illegal"].any()
    assert ended >= 3


# The same games


@solo
def test_an_episode_is_the_game_with_that_seed(name, rules):
    twin = getattr(pg, name)(rules, seed=5)
    dealt = twin.position
    rewards = follow_solo(gymnasium.make(f"playground/{name}-v0", rules=rules).unwrapped, twin)
    if name == "Eel":
        assert sum(rewards) == pytest.approx(twin.position.score)
    else:
        assert sum(rewards) == len(dealt.everybody()) - len(twin.position.everybody())


@tables
def test_a_table_is_the_game_with_that_seed(rules):
    env, twin = ShamanoEnv(rules), pg.Shamano(rules, seed=5)
    env.reset(seed=5)
    for agent in env.agent_iter(150):
        observation, _, terminated, _, _ = env.last()
        if terminated:
            env.step(None)
            continue
        assert agent == f"player_{twin.turn}"
        assert legal(env, observation["action_mask"]) == sorted(map(str, twin.legal_moves()))
        twin.play(twin.decide("random").move)
        env.step(env.action_of(twin.history[-1]))
    assert env.game().snapshot() == twin.snapshot()


def any_rules(model, **narrower):
    def values(rule):
        if isinstance(rule, param.Boolean):
            return st.booleans()
        return st.integers(*rule.bounds) if isinstance(rule, param.Integer) else st.floats(*rule.bounds)

    plain = {n: values(r) for n, r in model.declared().items() if isinstance(r, param.Number | param.Boolean)}
    return st.builds(model, **plain | narrower)


@settings(max_examples=15)
@given(any_rules(pg.CarJamRules, characters=st.integers(1, 60)), any_rules(pg.EelRules), st.integers(0, 99))
def test_any_rules_make_a_solo_environment(jam, eel, seed):
    follow_solo(CarJamEnv(jam), pg.CarJam(jam, seed), most=15)
    follow_solo(EelEnv(eel), pg.Eel(eel, seed), most=15)


@settings(max_examples=15)
@given(any_rules(pg.ShamanoRules), st.integers(0, 99))
def test_any_rules_keep_shamanos_observations_in_bounds(rules, seed):
    env = ShamanoEnv(rules)
    for agent in turns(env, seed):
        assert env.observe(agent) in env.observation_space(agent)


def test_the_solver_earns_one_for_each_character_and_wins():
    env, total = CarJamEnv(pg.CarJamRules(characters=12)), 0
    _, info = env.reset(seed=3)
    while info["action_mask"].any():
        _, reward, _, _, info = env.step(env.action_of(env.game().decide("solver").move))
        total += reward
    assert (total, info["won"]) == (12, True)


def test_the_winner_gets_one_and_the_others_share_the_loss_as_they_go_out():
    env, early = ShamanoEnv(TABLES["deadly"]), 0
    for seed in range(10):
        paid = {}
        for agent in turns(env, seed, most=5000):
            _, reward, terminated, _, _ = env.last(observe=False)
            assert terminated or reward == 0
            paid[agent] = reward
            early += terminated and not env._position.over
        winner = f"player_{env.game().position.winner}"
        assert paid == dict.fromkeys(env.possible_agents, -0.2) | {winner: 1}
    assert early > 10


@pytest.mark.parametrize("kind", [CarJamEnv, EelEnv, ShamanoEnv])
def test_one_seed_gives_a_series_of_different_deals(kind):
    def series(env):
        return [(env.reset(seed=seed), env.game().seed)[1] for seed in (np.int64(4), None, None)]

    assert series(kind()) == series(kind())
    assert len(set(series(kind()))) == 3


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("kind", [CarJamEnv, EelEnv, ShamanoEnv])
def test_a_copy_plays_on_by_itself(kind, clone):
    def step(env):
        env.step(env.action_of(env.game().legal_moves()[0]))
        return env.game().snapshot()

    env = kind()
    env.reset(seed=1)
    before = step(env)
    after = step(clone(env))
    assert env.game().snapshot() == before != after == step(env)


def test_an_environment_keeps_the_rules_it_was_built_from():
    game = pg.CarJam(pg.CarJamRules(slots=3))
    env = CarJamEnv(game.rules)
    game.rules.slots = 7
    env.reset()
    assert env.rules.slots == env.game().rules.slots == 3


# What an observation shows


def test_a_jam_can_be_read_back_from_its_observation():
    env = CarJamEnv(pg.CarJamRules(rows=4, cols=5, colors=["pink", "red", "gray"]))
    env.reset(seed=2)
    for _ in range(4):
        observation, *_ = env.step(env.action_masks().argmax())
    parts, state = env.unpack(observation), env.game().snapshot()
    letters = [LETTERS[name] for name in env.rules.colors]

    def text(rows):
        return "".join(letters[row.argmax()] if row.any() else "." for row in rows)

    assert [text(row) for row in parts["board"]] == state["board"]
    for queue in ("waiting", "cars", "reserve"):
        assert text(parts[queue]).rstrip(".") == state[queue] != ""
    assert parts["aboard"] * 3 == pytest.approx(state["aboard"])


def test_eels_board_can_be_read_back_from_its_observation():
    env, met = EelEnv(SOLO["eel wild"][1]), set()
    env.reset(seed=2)
    twin = env.game()
    while not met >= set("ab*#O."):
        twin.play(twin.decide("greedy").move)
        board = env.unpack(env.step(env.action_of(twin.history[-1]))[0])["board"]
        rows = ["".join("ab*#O"[cell.argmax()] if cell.any() else "." for cell in row) for row in board]
        assert rows == twin.snapshot()["board"]
        met.update(*rows)


def test_a_shaman_sees_its_own_hand_and_counts_seats_from_its_own():
    env = ShamanoEnv()
    for _ in turns(env, 3, most=12):
        pass
    parts, players = env.unpack(env.observe("player_2")["observation"]), env.game().position.players
    assert list(parts["hand"] * 4) == [players[2].hand.count(card) for card in CARDS]
    health = [players[seat].health for seat in (2, 3, 0, 1)]
    assert parts["health"] * env.rules.max_health == pytest.approx(health)
    assert len(set(health)) > 2


def test_an_action_aims_the_same_number_of_seats_ahead_for_everybody():
    env = ShamanoEnv()
    env.reset(seed=0)
    action = env.action_of("play R7 at 1")
    aims = {agent: env.move_of(action) for agent in turns(env, 0, most=12)}
    assert aims == {f"player_{seat}": f"play R7 at {(seat + 1) % 4}" for seat in range(4)}


def with_other_secrets(battle, seat, rng):
    """The same table with the cards that this seat cannot see swapped for any at all."""
    world = battle.copy()
    for player in world.players:
        if player.seat != seat:
            player.hand = rng.choices(CARDS, k=len(player.hand))
    world.draw_pile = rng.choices(CARDS, k=len(world.draw_pile))
    if world.drawn and world.turn != seat and not world.over:
        world.drawn = world.players[world.turn].hand[-1]
    return world


@tables
def test_nothing_that_an_agent_is_given_depends_on_hidden_cards(rules):
    env, rng, noticed = ShamanoEnv(rules), Random(0), 0
    for _ in turns(env, 1, most=60):
        real, everybody = env._position, [env.observe(agent) for agent in env.possible_agents]
        for seat, agent in enumerate(env.possible_agents):
            env._position = with_other_secrets(real, seat, rng)
            assert data_equivalence(env.observe(agent), everybody[seat], exact=True)
            noticed += not data_equivalence(env.observe(env.possible_agents[seat - 1]), everybody[seat - 1])
        env._position = real
        assert not any(env.infos.values())
    assert noticed  # by their owners


def test_eel_shows_nothing_of_the_refills_to_come():
    env = EelEnv(pg.EelRules(holes=False))
    env.reset(seed=1)
    other, twin = copy.deepcopy(env), env.game()
    other._seed = 2
    while not twin.position.lines:
        twin.play(twin.decide("greedy").move)
        steps = [each.step(each.action_of(twin.history[-1])) for each in (env, other)]
        assert data_equivalence(*steps) == (twin.position.lines == 0)


# Mistakes


@pytest.mark.parametrize("kind", [CarJamEnv, EelEnv])
def test_a_masked_action_costs_one_changes_nothing_and_cannot_go_on_for_ever(kind):
    env = kind()
    before, info = env.reset(seed=1)
    masked = info["action_mask"].argmin()
    for count in range(1, 101):
        observation, reward, terminated, truncated, info = env.step(masked)
        assert (reward, terminated, truncated, info["illegal"]) == (-1, False, count == 100, True)
    assert np.array_equal(observation, before)
    assert env.game().history == []
    env.reset(seed=1)
    assert not env.step(masked)[3]
    assert not env.step(np.array(info["action_mask"].argmax()))[4]["illegal"]


def test_shamano_refuses_a_masked_action_with_the_reason():
    env = ShamanoEnv()
    env.reset(seed=1)
    with pytest.raises(pg.IllegalMove, match="draw"):
        env.step(env.action_of("pass"))
    assert (env.agent_selection, env.game().history) == ("player_0", [])


@pytest.mark.parametrize("kind", [CarJamEnv, EelEnv, ShamanoEnv])
def test_bad_input_is_named(kind):
    with pytest.raises(ValueError, match="The rules of"):
        kind({"slots": 3})
    with pytest.raises(ValueError, match="no render mode 'video'"):
        kind(render_mode="video")
    env = kind()
    for too_early in (env.game, lambda: env.step(0)):
        with pytest.raises(ValueError, match=r"Call reset\(\) first"):
            too_early()
    with pytest.raises(ValueError, match="The seed must be"):
        env.reset(seed=-1)
    env.reset(seed=1)
    for action in (-1, 10_000, 1.5, "draw", None, True, np.array([1, 2])):
        with pytest.raises(ValueError, match="An action must be a whole number from 0 to"):
            env.step(action)
    with pytest.raises(ValueError, match="An observation is an array of"):
        env.unpack(np.zeros(3))
    assert env.game().history == []


def test_a_help_has_no_action():
    with pytest.raises(ValueError, match="no action for 'unlock'"):
        CarJamEnv().action_of("unlock")


def test_a_step_after_the_end_is_refused():
    env = EelEnv(pg.EelRules(move_limit=1))
    env.reset(seed=1)
    assert env.step(env.action_masks().argmax())[2]
    with pytest.raises(ValueError, match="The episode is over"):
        env.step(0)


@pytest.mark.parametrize("library", ["gymnasium", "pettingzoo"])
def test_without_the_extra_only_the_environments_fail_and_they_say_what_to_install(library):
    code = (
        f"import sys; sys.modules['{library}'] = None; import playground; print('ok'); import playground.envs"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "ok\n"
    assert f"The environments need {library}" in done.stderr
    assert done.stderr.endswith('pip install -e ".[envs]"\n')


@pytest.mark.parametrize("kind", [CarJamEnv, EelEnv, ShamanoEnv])
def test_a_frame_has_a_fixed_size_and_follows_the_position(kind):
    env = kind(render_mode="rgb_array")
    env.reset(seed=1)
    first = env.render()
    env.step(env.action_of(env.game().legal_moves()[0]))
    assert (first.shape, first.dtype, env.metadata["render_fps"]) == ((512, 800, 3), np.uint8, 4)
    assert env.render().shape == first.shape
    assert not np.array_equal(env.render(), first)
    env.reset(seed=1)
    assert np.array_equal(env.render(), first)


def test_a_frame_shows_no_card_of_the_draw_pile():
    env = ShamanoEnv(render_mode="rgb_array")
    env.reset(seed=1)
    before = env.render()
    env._position.draw_pile.reverse()
    assert np.array_equal(env.render(), before)
