import html
import pickle
import shlex
import signal
import subprocess
import sys
import threading

import numpy as np
import pytest

import trouble_sim as ts

PAIR = ["greedy", "random"]
CASES = {
    "--bots greedy,random --games 2k --by seat --set finish=any --set entry_rolls=[1,6]": lambda: (
        ts.play(PAIR, 2e3, by_seat=True, changes={"finish": "any", "entry_rolls": [1, 6]}, seed=7)
    ),
    "--bots greedy,random --precision 2% --rules 2024 --luck-adjusted": lambda: ts.play(
        PAIR, precision=0.02, rules="2024", luck_adjusted=True, seed=np.int64(7)
    ),
    "test greedy random --players 3": lambda: ts.test(*PAIR, players=3, seed=7),
    "tournament --bots greedy,random --games 300 --players 2,3": lambda: ts.tournament(
        PAIR, 300, players=range(2, 4), seed=7
    ),
    "compare classic --vary pegs=2,3 --bot greedy --games 500 --no-skill": lambda: ts.compare(
        vary={"pegs": [2, 3]}, bots=["greedy"], games=500, skill_bot=False, seed=7
    ),
    "tune --players 2 --minutes 8 --max-changes 1 --games 200 --no-skill --no-strong": lambda: (
        ts.tune(
            players=2,
            minutes=8,
            max_changes=1,
            games=200,
            skill_bot=False,
            strong_bot=False,
            seed=7,
        )
    ),
    "explain greedy --games 100": lambda: ts.explain("greedy", games=100, seed=7),
}


@pytest.mark.parametrize("command", CASES)
def test_results_are_those_of_the_command_line(command, sim):
    result = CASES[command]()
    assert result.csv == sim(*command.split(), "--seed", "7", "--format", "csv")
    header = result.csv.splitlines()[0].split(",")
    for frame in (result.to_pandas(), result.to_polars()):
        assert (list(frame.columns), len(frame)) == (header, len(result.rows))
    assert html.escape(result.html) in result._repr_html_()
    assert "\x1b" not in repr(result)
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_fresh_seed_is_kept_and_the_command_repeats_the_run(sim):
    result = ts.play(PAIR, 500)
    assert ts.play(PAIR, 500, seed=result.seed, threads=1) == result
    assert sim(*shlex.split(result.command)[1:], "--format", "csv") == result.csv
    assert ts.play(PAIR, 500).seed != result.seed


def test_the_name_of_the_2024_edition_stays_text():
    result = ts.play(PAIR, 100, rules="2024")
    assert result.to_pandas().to_dict("records") == result.rows == result.to_polars().to_dicts()
    assert result.rows[0]["rules"] == "2024"


def test_a_tournament_has_more_tables_and_saves_a_folder_that_sim_reads(sim, tmp_path):
    result = ts.tournament(PAIR, 300, rules="classic", explains=False)
    assert set(result.to_pandas("ratings")["bot"]) == set(PAIR)
    with pytest.raises(ValueError, match=r"use one of .*ratings"):
        result.to_polars("elo")
    result.save(tmp_path / "league")
    assert (tmp_path / "league/ratings.csv").read_text() == result.files["ratings.csv"]
    with pytest.raises(FileExistsError):
        result.save(tmp_path / "league")


def test_rules_may_be_a_path(tmp_path):
    (tmp_path / "ours.toml").write_text("pegs = 2\n")
    assert ts.play(PAIR, 100, rules=tmp_path / "ours.toml").rows[0]["rules"] == "ours"


def test_unfinished_games_are_a_warning_at_the_call():
    with pytest.warns(UserWarning, match="unfinished") as caught:
        ts.play(PAIR, 100, rules="classic", max_pops=10)
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("arguments", "mend"),
    [
        (dict(bots=["gredy", "random"]), "did you mean `greedy`"),
        (dict(bots="greedy,random"), "give a list of bots"),
        (dict(bots=["greedy"]), "2 to 4 bots"),
        (dict(bots=["greedy", 3]), "3 is no bot"),
        (dict(games=0), "games: it takes 1 to"),
        (dict(games=-5), "games: .*not negative"),
        (dict(games=2.5), "games: .*whole number"),
        (dict(games=10**30), "games: "),
        (dict(games=float("nan")), "games: it cannot be nan"),
        (dict(seed="seven"), "seed: "),
        (dict(rules="clasic"), "did you mean `classic`"),
        (dict(changes={"pgs": 2}), "did you mean `pegs`"),
        (dict(changes={"pegs": 9}), "pegs"),
        (dict(changes=["pegs=2"]), "give a dict"),
        (dict(threads=0), "threads: it takes 1 to"),
        (dict(max_pops=0), "max_pops: it takes 1 to"),
        (dict(judge="expectimax"), "judge, luck_adjusted: "),
        (dict(shards=4), "need an `executor`"),
        (dict(executor="dask"), "get_executor"),
    ],
)
def test_a_bad_argument_names_its_mend(arguments, mend):
    with pytest.raises(ValueError, match=mend):
        ts.play(**{"bots": PAIR, **arguments})


def test_an_unknown_argument_lists_the_known_ones():
    with pytest.raises(TypeError, match=r"no argument `sead`.* seed"):
        ts.play(PAIR, sead=7)


def test_progress_is_shown_and_cleared_only_where_it_is_wanted(capsys):
    ts.play(PAIR, 1000, rules="classic")
    assert capsys.readouterr().err == ""
    ts.play(PAIR, 1000, rules="classic", progress=True)
    shown = capsys.readouterr().err
    assert " of 1,000" in shown and shown.split("\r")[-2].isspace()


@pytest.mark.parametrize("bot", ["greedy", lambda decision: 0])
def test_other_threads_run_meanwhile_and_ctrl_c_ends_an_endless_run(bot, monkeypatch):
    class Terminal:
        def write(self, text):
            has_begun.set()

        def flush(self):
            pass

        def isatty(self):
            return True

    def interrupt():
        has_begun.wait()
        signal.raise_signal(signal.SIGINT)

    has_begun = threading.Event()
    monkeypatch.setattr(sys, "stderr", Terminal())
    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        ts.play([bot, "random"], 10**12, rules="classic")


def test_a_script_that_is_interrupted_while_a_function_plays_ends_cleanly():
    bot = "lambda decision: print(flush=True) or 0"
    code = f"import trouble_sim as ts; ts.play([{bot}, 'random'], 10**12)"
    pipes = dict(stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1].endswith("KeyboardInterrupt\n")
    assert process.returncode == -signal.SIGINT
