import shlex
import sys
import traceback
from functools import partial

import numpy as np
import players
import pytest
from players import batch_hunter, failing, hunter

import trouble_sim as ts


def match(bot, games=200, **others):
    return ts.play([bot, "random"], games, **{"rules": "classic", "seed": 7, **others})


def test_both_forms_play_the_same_games_on_any_threads():
    assert match(hunter) == match(batch_hunter) == match(batch_hunter, threads=3)


def test_a_batch_has_the_masks_and_results_of_its_position():
    def check(batch):
        assert batch.observations.shape == (len(batch), 18, len(batch.game.columns))
        assert (batch.observations[:, 1:].any(axis=2) == batch.masks).all()
        assert (batch.masks.sum(axis=1) >= 2).all()
        return batch.masks.argmax(axis=1).astype(np.uint8).tolist()

    assert match(ts.Bot(check, batch=True), rules="2024").rows[0]["games"] == 200


def test_a_function_that_looks_ahead_beats_random():
    def searcher(decision):
        game, me = decision.game, decision.player

        def value(position):
            return game.forecast(position, "expectimax:depth=0")[me]

        def expected(position):
            if position.winner is not None:
                return value(position)
            best = max if position.turn == me else min
            return sum(
                chance * best(value(option.result) for option in game.options(position, pop))
                for pop, chance in game.pops
            )

        values = [expected(option.result) for option in decision.options]
        return values.index(max(values))

    assert match(searcher, 100).rows[0]["win_rate"] > 0.6


@pytest.mark.parametrize(
    "experiment",
    [
        lambda bot: ts.test(bot, "random", margin=0.1),
        lambda bot: ts.tournament(["greedy", "random"], 50, gauntlet=bot, rules="classic"),
        lambda bot: ts.compare(vary={"pegs": [2]}, bots=[bot], games=50, skill_bot=False),
        lambda bot: ts.explain(bot, games=20),
        lambda bot: ts.tune(
            players=2, minutes=8, bot=bot, max_changes=0, games=50, skill_bot=bot, strong_bot=False
        ),
    ],
)
@pytest.mark.filterwarnings("ignore:nothing meets the target")
def test_a_function_plays_in_every_experiment(experiment):
    calls = []

    def counted(batch):
        calls.append(len(batch))
        return batch.masks.argmax(axis=1)

    result = experiment(ts.Bot(counted, batch=True))
    assert calls and result.command is None
    assert "<pre>sim " not in result.html


@pytest.mark.parametrize("experiment", [ts.play, partial(ts.tournament, explains=False)])
def test_a_batch_has_a_thousand_decisions_where_the_run_has_them(experiment):
    sizes = []
    bot = ts.Bot(lambda batch: sizes.append(len(batch)) or batch.masks.argmax(axis=1), batch=True)
    experiment([bot, "greedy"], rules="classic", seed=1)
    assert np.median(sizes) >= 1000


@pytest.mark.parametrize(
    "bot", [lambda it: it.choose("greedy"), ts.Bot(lambda it: it.choose("greedy"), batch=True)]
)
def test_a_function_that_asks_greedy_plays_its_games(bot):
    assert match(bot).rows[0]["wins"] == match("greedy").rows[0]["wins"]


@pytest.mark.parametrize(
    "ask",
    [
        lambda judge: match("greedy", 40, luck_adjusted=True, judge=judge).csv,
        lambda judge: (
            ts.explain("greedy", games=10, judge=judge, seed=1)
            .to_pandas()
            .select_dtypes("number")
            .to_csv()
        ),
        lambda judge: ts.export(["greedy", "random"], 5, judge=judge, seed=1).round(3).to_csv(),
        lambda judge: ts.hint("h,h,3,8/h,h,h,0", 6, bot=judge).csv,
    ],
)
def test_a_function_judges_as_the_bot_that_it_asks(ask):
    name = "expectimax:depth=0"
    assert ask(lambda position: position.game.forecast(position, name)) == ask(name)


@pytest.mark.parametrize(
    ("judge", "mend"),
    [
        (lambda it: 0.5, "list of chances"),
        (lambda it: [2, -1], "from 0 to 1"),
        (batch_hunter, "list of chances"),
    ],
)
def test_a_bad_judge_is_told_its_mend(judge, mend):
    with pytest.raises(ValueError, match=mend):
        ts.hint("h,h,3,8/h,h,h,0", 6, bot=judge)


@pytest.mark.parametrize("name", ["hunter", "batch_hunter"])
def test_a_served_function_plays_as_it_does_here(name, sim):
    program = shlex.join([sys.executable, players.__file__, name])
    flags = ["--games", "200", "--rules", "classic", "--seed", "7", "--format", "csv"]
    flags += ["--external-timeout", "60"]
    served = sim("--bots", "hunter,random", "--external", f"hunter={program}", *flags)
    assert served == match(hunter).csv


def test_a_served_batch_sees_what_it_would_here_under_open_rules(sim):
    changes = {
        "teams": True,
        "pegs": 2,
        "knock_back": 2,
        "seat2.tries": 3,
        "power_die": "swap,double",
    }
    program = shlex.join([sys.executable, players.__file__, "summing"])
    flags = ["--games", "40", "--rules", "classic", "--seed", "7", "--format", "csv"]
    flags += ["--external-timeout", "60", *(f"--set={key}={it}" for key, it in changes.items())]
    served = sim("--bots", "summing,random", "--external", f"summing={program}", *flags)
    assert served == match(players.summing, 40, changes=changes).csv


def test_a_served_function_gets_its_parameters(sim):
    program = shlex.join([sys.executable, players.__file__, "hunter"])
    flags = ["--games", "200", "--rules", "2024", "--seed", "7", "--format", "csv"]
    flags += ["--external-timeout", "60"]
    served = sim(
        "--bots", "hunter:captures=false,random", "--external", f"hunter={program}", *flags
    )
    expected = match(partial(hunter, captures=False), rules="2024").csv
    assert served.replace(":captures=false", "") == expected


@pytest.mark.parametrize("batch", [False, True])
def test_an_exception_comes_back_with_its_traceback_and_the_decision(batch):
    with pytest.raises(KeyError, match="no idea") as caught:
        match(ts.Bot(failing, batch=batch))
    assert traceback.extract_tb(caught.value.__traceback__)[-1].name == "failing"
    assert "the bot `failing` failed on the pop " in caught.value.__notes__[0]


@pytest.mark.parametrize(
    ("bot", "mend"),
    [
        (lambda decision: 8, "answered 8; give the index of an option"),
        (lambda decision: decision.options[0], "answered <Option .*; give the index"),
        (ts.Bot(lambda batch: batch.masks.argmin(axis=1), batch=True), "illegal; the legal ones"),
        (ts.Bot(lambda batch: np.zeros(len(batch)), batch=True), "must be integers"),
        (ts.Bot(lambda batch: np.zeros(999, int), batch=True), r"of the shape \(999,\)"),
        (ts.Bot(hunter, name="greedy"), "already a bot called `greedy`.*name="),
    ],
)
def test_a_bad_bot_is_told_its_mend(bot, mend):
    with pytest.raises(ValueError, match=mend):
        match(bot)


def test_one_function_may_sit_twice_but_two_need_two_names():
    assert len(ts.play([hunter, hunter], 10, rules="classic").rows) == 2
    with pytest.raises(ValueError, match="already a bot called `lambda`"):
        ts.play([lambda decision: 0, lambda decision: 1], 10)
