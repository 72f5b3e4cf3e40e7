import copy
import pickle
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from pettingzoo.test import api_test, render_test, seed_test
from players import batch_hunter, failing, hunter

import trouble_sim as ts
from trouble_sim import envs

ODD = {"shield": "optional", "track": 56, "pegs": 3, "tries": 3, "max_extra_pops": 2}
OPEN = {
    "power_die": ["plus_one", "double", "swap", "pop_again", "arrows", "shield"],
    "die": [0, 1, 2, 3, 5, 6],
    "slides": ["2+3"],
    "knock_back": 1,
    "seat2.tries": 3,
}
TEAMS = {"teams": True, "pegs": 2, "head_start": True}
TABLES = [
    dict(rules="classic", opponents=["greedy"]),
    dict(rules="2024", opponents=["random", "expectimax", "greedy"]),
    dict(rules="2024", opponents=["random", "greedy"], changes=ODD),
    dict(rules="warp", opponents=["random"], seat=1),
    dict(rules="2024", opponents=["greedy"], changes=OPEN, rotate_seats=True),
    dict(rules="classic", opponents=["greedy"], changes=TEAMS),
    dict(rules="classic", opponents=["random", "greedy", "random"], changes=TEAMS),
]
START, WON = "h,h,3,8/h,h,h,0", "f1,f2,f3,f4/h,h,h,h winner=1"
FACES = ["", "plus_one", "house", "shield", "arrows", "double", "swap", "pop_again"]


def at_random(masks, rng):
    return (masks * (1 + rng.random(masks.shape))).argmax(axis=-1)


def row(position, me, pop, captures=False):
    """A row of an observation, as its documentation tells it."""
    players = len(position.pegs)
    sides = [position.pegs[(me + turns) % players] for turns in range(players)]
    pegs = [step + 1 for side in sides for step in [*reversed(side), -1, -1, -1][:4]]
    shield = 0 if position.shield is None else 1 + (position.shield - me) % players
    number, _, face = pop.partition(":")
    counts = [position.extra, position.tries, int(number), FACES.index(face), me, captures]
    turn = min((seat - me) % players for seat in position.winners or [position.turn])
    return [*pegs, turn, shield, *counts]


def name_of(option, decision):
    name = {"enter": "enter", "stay": "stay", "shield": "take the shield"}.get(option.kind)
    if name is None:
        peg = 1 + decision.position.pegs[decision.player][::-1].index(option.start)
        name = f"move peg {peg}" + " back" * (option.kind == "backward")
    if "double" not in decision.game.settings["power_die"]:
        return name + " with plus one" * option.adds_one
    uses_face = str(option).count(" with ") > 0
    return name + " with the face" * uses_face


@pytest.mark.filterwarnings("ignore:.*is illegal")
@pytest.mark.parametrize("table", [*TABLES, dict(rules="2024", observation="features")])
def test_gymnasium_approves(table):
    check_env(gymnasium.make("Trouble-v0", **table).unwrapped)


@pytest.mark.filterwarnings(
    "ignore:Action mask numpy array is all zeros", "ignore:.*negative numbers"
)
@pytest.mark.parametrize(
    "table",
    [
        {},
        dict(rules="2024", players=4),
        dict(max_pops=60),
        dict(changes=TEAMS, observation="features"),
    ],
)
def test_pettingzoo_approves(table):
    api_test(envs.aec_env(**table))
    seed_test(partial(envs.aec_env, **table))
    render_test(partial(envs.aec_env, **table))


@pytest.mark.parametrize("table", TABLES)
def test_observations_and_masks_are_the_options_of_the_engine(table):
    env, rng, seen = envs.Env(**table, strict=True), np.random.default_rng(1), set()
    observation, info = env.reset(seed=1)
    for _ in range(1500):
        decision, expected = env.decision, np.zeros_like(observation)
        expected[0] = row(decision.position, decision.player, decision.pop)
        for option in decision.options:
            action = env.game.actions.index(name_of(option, decision))
            # A peg that a 1 frees and the same option captures was never out.
            captures = option.captures and any(
                set(before) - {-1} - set(after)
                for player, (before, after) in enumerate(
                    zip(decision.position.pegs, option.result.pegs, strict=True)
                )
                if player != decision.player
            )
            expected[1 + action] = row(option.result, decision.player, decision.pop, captures)
            seen.add(action)
        assert (observation == expected).all() and observation in env.observation_space
        assert info["action_mask"].sum() == len(decision.options)
        assert (info["action_mask"] == expected[1:].any(axis=1)).all()
        assert (info["action_mask"] == env.action_masks()).all()
        observation, reward, terminated, _, info = env.step(at_random(env.action_masks(), rng))
        assert (reward != 0) == terminated == (env.decision is None)
        if terminated:
            assert (reward == 1) == (observation[0, list(env.game.columns).index("turn")] == 0)
            observation, info = env.reset()
    assert len(seen) >= len(env.game.actions) - (4 if "changes" in table else 1)


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize(
    "table", [*TABLES, dict(max_pops=90), dict(max_episode_steps=9, observation="features")]
)
def test_the_vector_is_gymnasiums_own_vector_of_single_games(table, mode):
    count, rng = 7, np.random.default_rng(1)
    ours = gymnasium.make_vec("Trouble-v0", count, autoreset_mode=mode, **table)
    theirs = gymnasium.make_vec("Trouble-v0", count, "sync", dict(autoreset_mode=mode), **table)
    assert isinstance(ours, envs.VectorEnv) and ours.observation_space == theirs.observation_space
    np.testing.assert_equal(ours.reset(seed=5), theirs.reset(seed=5))
    endings = 0
    for _ in range(150):
        actions = at_random(ours.action_masks(), rng)
        step = ours.step(actions)
        expected = theirs.step(actions)
        for info in (step[4], expected[4]):
            info["final_obs"] = list(info.get("final_obs", []))
        np.testing.assert_equal(step, expected)
        endings += (step[2] | step[3]).sum()
    assert endings >= count
    np.testing.assert_equal(ours.reset(), theirs.reset())


def test_a_game_is_the_same_among_more_than_a_batch_of_others():
    many, few = envs.VectorEnv(1000), envs.VectorEnv(2)
    many.reset(seed=0), few.reset(seed=[3, 999])
    for _ in range(100):
        [all_games, two] = [env.step(env.action_masks().argmax(axis=1))[0] for env in (many, few)]
        assert (all_games[[3, 999]] == two).all()


@pytest.mark.parametrize(
    ("opponents", "seat", "max_pops", "changes"),
    [
        (["greedy"], None, None, {}),
        (["greedy", "random"], 1, None, {}),
        (["greedy"], None, 200, {}),
        (["greedy"], None, None, {"seat1.pegs_to_win": 2}),
        (["greedy"], None, None, {"teams": True}),
        (["random", "random", "greedy"], 1, None, {"teams": True}),
    ],
)
@pytest.mark.filterwarnings("ignore:.*unfinished")
def test_an_agent_wins_as_often_as_in_a_match(opponents, seat, max_pops, changes):
    count, shared = 8000, dict(rules="classic", max_pops=max_pops, changes=changes)
    env = envs.VectorEnv(count, opponents=opponents, seat=seat, **shared)
    env.reset(seed=1)
    playing, wins = np.ones(count, bool), 0
    while playing.any():
        _, rewards, terminated, truncated, _ = env.step(env.action_masks().argmax(axis=1))
        wins += (rewards[playing] == 1).sum()
        playing &= ~(terminated | truncated)

    bots = opponents.copy()
    bots.insert(seat or 0, ts.Bot(lambda batch: batch.masks.argmax(axis=1), batch=True))
    fixed_seats = seat is not None
    match = ts.play(bots, count, fixed_seats=fixed_seats, seed=1, **shared)
    assert wins / count == pytest.approx(match.rows[seat or 0]["wins"] / count, abs=0.025)


@pytest.mark.parametrize(
    ("asked", "seats"), [({}, {0}), ({"seat": 1}, {1}), ({"rotate_seats": True}, {0, 1})]
)
def test_an_agent_keeps_its_seat_under_a_handicap(asked, seats):
    env, seen = envs.Env(changes={"opening": "h,h,0,f4/h,h,h,h"}, **asked), set()
    for seed in range(8):
        env.reset(seed=seed)
        seen.add(env.decision.player)
    assert seen == seats


def test_the_cap_on_pops_truncates_with_no_reward():
    env, truncated = envs.Env(max_pops=30), False
    env.reset(seed=1)
    for _ in range(30):
        _, reward, terminated, truncated, _ = env.step(env.action_masks().argmax())
        if truncated:
            break
    assert (reward, terminated, truncated) == (0, False, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_an_illegal_action_is_named():
    named = r"on the pop \d in .*, action \d \([a-z 1-4]+\) is illegal; the legal ones are \d \("
    strict, lenient, aec = envs.VectorEnv(2, strict=True), envs.Env(), envs.aec_env()
    strict.reset(seed=1), lenient.reset(seed=1), aec.reset(seed=1)
    masks = strict.action_masks()
    with pytest.raises(ValueError, match=f"in game 1, {named}"):
        strict.step([masks[0].argmax(), masks[1].argmin()])
    assert (strict.step(masks.argmax(axis=1))[0][0] == lenient.step(masks[0].argmax())[0]).all()
    with pytest.warns(UserWarning, match=named):
        assert lenient.step(lenient.action_masks().argmin())[4]["illegal_action"]
    with pytest.raises(ValueError, match="action 99 is illegal"):
        lenient.step(99)
    with pytest.raises(ValueError, match=named):
        aec.step(aec.last()[0]["action_mask"].argmin())


def test_pettingzoo_rewards_the_winner_alone():
    env, rewards = envs.aec_env(players=3), {}
    env.reset(seed=1)
    for agent in env.agent_iter():
        seen, rewards[agent], terminated, *_ = env.last()
        if terminated:
            assert (rewards[agent] == 1) == (seen["observation"][0, :4] > 28).all()
        env.step(None if terminated else seen["action_mask"].argmax())
    assert sorted(rewards.values()) == [-1, -1, 1]


@pytest.mark.parametrize("seed", range(4))
def test_pettingzoo_rewards_both_partners(seed):
    env, rewards = envs.aec_env(changes=TEAMS), {}
    env.reset(seed=seed)
    for agent in env.agent_iter():
        seen, rewards[agent], terminated, *_ = env.last()
        env.step(None if terminated else seen["action_mask"].argmax())
    assert [rewards[agent] for agent in env.possible_agents] in ([1, -1, 1, -1], [-1, 1, -1, 1])


def test_against_one_opponent_an_agent_plays_both_seats_of_a_team():
    env, seen = envs.Env(changes={"teams": True}, seat=1), set()
    env.reset(seed=1)
    while env.decision is not None:
        seen.add(env.decision.player)
        env.step(env.action_masks().argmax())
    assert seen == {1, 3}


def test_an_opponents_exception_comes_back():
    env = envs.VectorEnv(100, opponents=[failing])
    with pytest.raises(KeyError, match="no idea"):
        env.reset(seed=1)


@pytest.mark.parametrize("table", [*TABLES, dict(opponents=["greedy"] * 2)])
def test_equal_observations_have_equal_forecasts(table):
    env, seen, repeats = envs.VectorEnv(300, **table), {}, 0
    observations, info = env.reset(seed=800)
    for _ in range(2):
        assert info["seat"].tolist() == [it.player for it in env.decisions]
        for rows, chances in zip(
            observations,
            env.batch.forecast("mcts:playouts=16" if "changes" in table else "expectimax"),
            strict=True,
        ):
            repeats += rows.tobytes() in seen
            assert seen.setdefault(rows.tobytes(), chances.tobytes()) == chances.tobytes()
        observations, info = env.reset()
    assert repeats > 0


def test_three_players_see_their_seats():
    first, second = (envs.Env(opponents=["greedy"] * 2, seat=it) for it in (0, 1))
    differences = first.reset(seed=1278)[0] != second.reset(seed=812)[0]
    assert np.array(list(first.game.columns))[differences.any(axis=0)].tolist() == ["seat"]


def test_features_are_those_of_a_batch_and_tell_what_an_option_changes():
    env = envs.Env(observation="features")
    rows, _ = env.reset(seed=next_six(env), options={"position": START})
    assert rows.dtype == np.float32 and (rows == env.batch.features[0]).all()
    capture = dict(zip(env.game.features, rows[1], strict=True))
    changed = dict(progress=6 / 32, rivals_progress=-1 / 32, rivals_out=-1, in_danger=1)
    changed |= dict(progress_in_danger=15 / 32, pops_next=1, legal=1, captures=1)
    assert {name: it for name, it in capture.items() if it} == changed
    assert not rows[3].any()


def next_six(env):
    """A seed whose first pop is a six."""
    for seed in range(100):
        env.reset(seed=seed, options={"position": START})
        if env.decision.pop == "6":
            return seed


def test_built_in_bots_answer_for_a_batch_as_they_do_singly():
    env = envs.VectorEnv(50, "2024", max_episode_steps=12)
    env.reset(seed=1)
    for _ in range(15):
        batch, game = env.batch, env.game
        actions, chances = batch.choose("greedy"), batch.forecast()
        for decision, action, row in zip(env.decisions, actions, chances, strict=True):
            if decision is not None:
                option = decision.options[decision.choose("greedy")]
                assert game.actions[action] == name_of(option, decision)
                after = [
                    game.forecast(it)[decision.player] for it in (decision.position, option.result)
                ]
                assert after == [row[0], row[1 + action]]
                assert np.isfinite(row[1:]).sum() == len(decision.options)
        env.step(actions)


def test_an_opponent_of_a_batch_is_asked_about_many_games_at_once_and_plays_the_same():
    sizes = []
    counted = ts.Bot(
        lambda batch: sizes.append(len(batch)) or batch_hunter.function(batch), batch=True
    )
    plain, batched = (envs.VectorEnv(4096, opponents=[it]) for it in (hunter, counted))
    np.testing.assert_equal(plain.reset(seed=1), batched.reset(seed=1))
    for _ in range(5):
        actions = plain.action_masks().argmax(axis=1)
        np.testing.assert_equal(plain.step(actions), batched.step(actions))
    assert max(sizes) > 1000


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
@pytest.mark.parametrize("kind", [envs.Env, partial(envs.VectorEnv, 5), envs.aec_env])
def test_a_copy_goes_on_as_the_original(kind, copied):
    def go_on(env):
        if isinstance(env, envs.VectorEnv):
            return env.step(env.action_space.sample(mask=env.action_masks()))
        if env.decision is None:
            return env.reset()
        if isinstance(env, envs.Env):
            return env.step(env.action_space.sample(mask=env.action_masks()))
        return env.step(env.last()[0]["action_mask"].argmax()), env.last()

    env = kind("2024", max_pops=70)
    env.reset(options={"position": START})
    go_on(env)
    for _ in range(4):
        twin = copied(env)
        np.testing.assert_equal(*([go_on(it) for _ in range(25)] for it in (env, twin)))


def test_a_game_begins_at_a_position_with_the_agent_to_pop():
    start = "h,h,h,0/h,h,1,9 turn=2"
    for env in (envs.Env(), envs.VectorEnv(9), envs.aec_env()):
        env.reset(seed=1, options={"position": env.game.position(start)})
        assert {(str(it.position), it.player) for it in env.decisions} == {(start, 1)}
        env.reset(seed=1)
        assert str(env.decisions[0].position) != start
    assert envs.Env(seat=0).reset(options={"position": start})[1]["seat"] == 0


def test_numpys_integers_are_seeds():
    single, vector, aec = envs.Env(), envs.VectorEnv(4), envs.aec_env()
    np.testing.assert_equal(single.reset(seed=np.int64(7)), single.reset(seed=7))
    for seed in (np.arange(4), np.uint8(0), range(4)):
        np.testing.assert_equal(vector.reset(seed=seed), vector.reset(seed=0))
    assert len({(aec.reset(seed=it), aec.decision.luck) for it in (np.int64(7), 7)}) == 1


@pytest.mark.filterwarnings("ignore:.*is illegal")
def test_gymnasiums_vector_has_an_array_of_illegal_actions():
    env = gymnasium.make_vec("Trouble-v0", 3, "sync")
    info = env.step(env.reset(seed=1)[1]["action_mask"].argmin(axis=1))[4]
    assert (info["illegal_action"].dtype, info["seat"].dtype) == (bool, int)


def test_pixels_show_every_peg():
    env = envs.Env(render_mode="rgb_array")
    env.reset(seed=1, options={"position": "h,3,8,f2/h,h,0,20"})
    colours, counts = np.unique(env.render().reshape(-1, 3), axis=0, return_counts=True)
    red, yellow = counts[(np.ptp(colours, axis=1) > 0)]
    assert red == pytest.approx(yellow, rel=0.1)


def test_environments_pickle_and_render():
    env = pickle.loads(pickle.dumps(envs.Env("2024", ["random"], render_mode="ansi")))
    env.reset(seed=1)
    assert str(env.decision.position) in env.render()
    assert env.game == ts.Game("2024")
    vector = pickle.loads(pickle.dumps(envs.VectorEnv(3, "2024", render_mode="ansi")))
    vector.reset(seed=1)
    assert (vector.game, len(vector.render())) == (env.game, 3)
    assert pickle.loads(pickle.dumps(envs.aec_env("2024"))).game == env.game


@pytest.mark.parametrize(
    ("call", "mend"),
    [
        (lambda: envs.Env(opponents=[]), "one to three"),
        (lambda: envs.Env(opponents=["gredy"]), "did you mean `greedy`"),
        (lambda: envs.Env(opponents=["greedy"] * 2, changes=TEAMS), "teams"),
        (lambda: envs.Env(seat=2), "seat: it takes 0 to 1"),
        (lambda: envs.Env(seat=-1), "seat: it takes 0 to 1"),
        (lambda: envs.Env(seat=1, rotate_seats=True), "keep one"),
        (lambda: envs.Env(max_pops=0), "max_pops: it takes 1 to"),
        (lambda: envs.Env(changes={"pegs": 1}).reset(), "more pegs"),
        (lambda: envs.Env(observation="floats"), "'bytes' or 'features'"),
        (lambda: envs.Env(max_episode_steps=0), "max_episode_steps: it takes 1 to"),
        (lambda: envs.Env(render_mode="svg"), "rgb_array"),
        (lambda: envs.Env().reset(options={"postion": START}), "no option `postion`"),
        (lambda: envs.aec_env().reset(options={"seat": 1}), "no option `seat`"),
        (lambda: envs.VectorEnv(2).reset(options={"position": "h/h"}), "pegs"),
        (lambda: envs.Env().reset(options={"position": WON}), "the game is over"),
        (lambda: envs.VectorEnv(autoreset_mode="Disabled"), "'NextStep' or 'SameStep'"),
        (lambda: envs.VectorEnv(0), "num_envs: it takes 1 to"),
        (lambda: envs.VectorEnv(2).reset(seed=[1]), "a list of 2"),
    ],
)
def test_bad_input_names_its_mend(call, mend):
    with pytest.raises(ValueError, match=mend):
        call()
