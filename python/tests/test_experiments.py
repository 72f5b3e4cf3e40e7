import pickle
import resource
import shlex
import signal
import subprocess
import sys
import threading
from functools import partial
from multiprocessing import get_context

import numpy as np
import pytest

import trouble_sim as ts
from trouble_sim import envs

PAIR = ["greedy", "random"]
NO_EXTRAS = dict(skill_bot=False, strong_bot=False)
CASES = {
    "--bots greedy,random --games 2k --by seat --set finish=any --set entry_rolls=[1,6]": lambda: (
        ts.play(PAIR, 2e3, by_seat=True, changes={"finish": "any", "entry_rolls": [1, 6]}, seed=7)
    ),
    "--bots greedy,random --precision 2% --rules 2024 --luck-adjusted": lambda: ts.play(
        PAIR, precision=0.02, rules="2024", luck_adjusted=True, seed=np.int64(7)
    ),
    "--bots greedy,random --games 500 --set teams=true --set slides=2+2 --set seat1.tries=3": (
        lambda: ts.play(
            PAIR, 500, changes={"teams": True, "slides": ["2+2"], "seat1.tries": 3}, seed=7
        )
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
    "train --set pegs=1 --pops 20000 --out learned.weights": lambda: ts.train(
        changes={"pegs": 1}, pops=20_000, seed=7
    ),
    "replay --bots greedy,random --game 3": lambda: ts.replay(PAIR, 3, seed=7),
    "explain greedy --games 100": lambda: ts.explain("greedy", games=100, seed=7),
}


@pytest.mark.parametrize("command", CASES)
def test_results_are_those_of_the_command_line(command, sim, tmp_path):
    result = CASES[command]()
    assert result.csv == sim(*command.split(), "--seed", "7", "--format", "csv")
    header = result.csv.splitlines()[0].split(",")
    for frame in (result.to_pandas(), result.to_polars()):
        assert (list(frame.columns), len(frame)) == (header, len(result.rows))
    assert "\x1b" not in repr(result)
    copy = pickle.loads(pickle.dumps(result))
    assert copy == result
    folder = copy.save(tmp_path / "saved")
    (folder / "report.html").unlink()
    sim("report", folder)
    assert ts.load(folder) == result
    assert {name: (folder / name).read_bytes().decode() for name in result.files} == result.files


def test_a_fresh_seed_is_kept_and_the_command_repeats_the_run(sim):
    result = ts.play(PAIR, 500)
    assert ts.play(PAIR, 500, seed=result.seed, threads=1) == result
    assert sim(*shlex.split(result.command)[1:], "--format", "csv") == result.csv
    assert ts.play(PAIR, 500).seed != result.seed


def test_a_folder_of_the_command_line_opens(sim, tmp_path):
    sim("tournament", "--bots", "greedy,random", "--games", "200", "--seed", "7", "--out", "league")
    assert ts.load(tmp_path / "league") == ts.tournament(PAIR, 200, seed=7)
    with pytest.raises(ValueError, match="there is no folder"):
        ts.load(tmp_path / "missing")


def test_a_hint_is_that_of_the_command_line(sim, tmp_path):
    position = ts.Game("2024", 3).position("h,h,3,8/h,h,h,0/h,h,h,h")
    asked = ["--rules", "2024", "--position", str(position), "--pop", "6:arrows", "--format", "csv"]
    hint = ts.hint(position, "6:arrows")
    assert hint.csv == sim("hint", *asked)
    assert hint == ts.hint(str(position), "6:arrows", rules="2024")
    with pytest.raises(ValueError, match="has no folder"):
        hint.save(tmp_path)


def test_an_export_is_that_of_the_command_line_and_takes_functions(sim):
    frame = ts.export(PAIR, 20, rules="2024", seed=7)
    flags = ["--bots", "greedy,random", "--games", "20", "--rules", "2024", "--seed", "7"]
    assert frame.to_csv(index=False) == sim("export", *flags)
    assert set(frame["rules"]) == {"2024"}
    mine = ts.export([lambda it: it.choose("greedy"), "random"], 20, rules="2024", seed=7)
    assert mine.replace("lambda", "greedy").equals(frame)
    with pytest.raises(ValueError, match="sim export"):
        ts.export(PAIR, 1e9)


def test_a_solved_game_grades_bots_as_on_the_command_line(sim, tmp_path, capsys):
    small, table = {"pegs": 2, "track": 16}, tmp_path / "small.table"
    flags = ["--set", "pegs=2", "--set", "track=16", "--format", "csv"]
    table.write_text("mine")
    assert ts.solve(changes=small, out=table).csv == sim("solve", *flags)
    assert "small.table.backup" in capsys.readouterr().err
    graded = ts.regret(table, PAIR, 50, seed=7)
    assert graded.csv == sim(*shlex.split(graded.command)[1:], "--format", "csv")
    mine = ts.regret(str(table), [lambda it: it.choose("greedy")], 50, seed=7)
    assert mine.rows[0]["regret_points"] == graded.rows[0]["regret_points"]
    with pytest.raises(ValueError, match="tolerance: it takes"):
        ts.solve(changes=small, tolerance=1)


@pytest.mark.parametrize(
    "reply", [partial(ts.solve, tolerance=1e-3), partial(ts.train, pops=20_000, seed=1)]
)
def test_a_reply_to_a_function_is_that_to_the_bot_that_it_asks(reply, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bots = ["greedy", ts.Bot(lambda batch: batch.choose("greedy"), batch=True)]
    named, asked = (reply(changes={"pegs": 2, "track": 16}, against=it).to_pandas() for it in bots)
    assert named.select_dtypes("number").equals(asked.select_dtypes("number"))


def test_what_was_trained_plays(tmp_path):
    trained = ts.train(rules=ts.Game(players=3), pops=1e6, seed=1)
    assert trained.command.endswith("--out learned.weights")
    folder = trained.save(tmp_path)
    bots = [f"expectimax:depth=0:eval={folder / 'learned.weights'}", "random", "random"]
    assert ts.play(bots, 3000, rules="classic", seed=1).rows[0]["win_rate"] > 0.4


@pytest.mark.parametrize("rolls", [(5, 6), range(5, 7), np.array([5, 6])])
def test_any_sequence_is_a_list_and_a_game_is_rules(rolls):
    game = ts.Game(changes={"entry_rolls": rolls})
    assert game.settings["entry_rolls"] == [5, 6] and envs.Env(game).game == game
    changed = ts.play(PAIR, 100, rules="classic", changes={"entry_rolls": rolls}, seed=1)
    given = ts.play(PAIR, 100, rules=game, seed=1)
    assert (given.rows, given.command) == (changed.rows, None)
    varied = ts.compare(vary={"entry_rolls": [rolls]}, players=2, games=50, skill_bot=False)
    assert "entry_rolls=" in varied.csv


def test_forked_workers_draw_seeds_of_their_own():
    def draw():
        env, single, vector = envs.aec_env(players=4), envs.Env(), envs.VectorEnv(50)
        env.reset(), single.reset()
        games = []
        for _ in range(15):
            games.append(env.last()[0]["observation"].tobytes())
            env.step(env.last()[0]["action_mask"].argmax())
            if any(env.terminations.values()):
                env.reset()
        singles = b"".join(single.reset()[0].tobytes() for _ in range(20))
        return ts.play(PAIR, 2).seed, tuple(games), singles, vector.reset()[0].tobytes()

    forks = get_context("fork")
    drawn, queue = [draw()], forks.SimpleQueue()
    for _ in range(2):
        worker = forks.Process(target=lambda: queue.put(draw()))
        worker.start()
        drawn.append(queue.get())
        worker.join()
    assert [len(set(kind)) for kind in zip(*drawn, strict=True)] == [3] * 4


def test_a_handicap_stays_with_its_seat_unless_seats_are_to_rotate():
    handicap = {"opening": "h,h,0,f4/h,h,h,h"}
    play = partial(ts.play, ["random", "greedy"], 4000, rules="classic", changes=handicap, seed=1)
    assert play().rows == play(fixed_seats=True).rows
    assert play().rows[0]["win_rate"] == pytest.approx(0.684, abs=0.03)
    assert play(rotate_seats=True).rows[0]["win_rate"] == pytest.approx(0.409, abs=0.03)


@pytest.mark.parametrize("name", ["2024", "007", "=1+1", " =1+1", "'tis", "None"])
@pytest.mark.filterwarnings("ignore:nothing meets the target", "ignore:The test reached its cap")
def test_data_frames_have_names_as_they_were_given(name, tmp_path):
    rules = tmp_path / f"{name}.toml"
    rules.write_text("pegs = 2\n")
    bot = ts.Bot(lambda batch: batch.masks.argmax(axis=1), name="1e5", batch=True)
    shared = dict(rules=name if name == "2024" else rules, games=20, seed=2**64 - 1)
    match = ts.play([bot, bot], **shared)
    assert match.to_pandas().to_dict("records") == match.rows == match.to_polars().to_dicts()
    assert (match.rows[0]["rules"], match.rows[0]["seed"]) == (name, 2**64 - 1)
    for result in [
        ts.test(bot, bot, **shared),
        ts.explain(bot, against=bot, judge="expectimax:depth=0", **shared),
        ts.compare(bots=[bot], players=2, vary={"tries": 2}, skill_bot=False, **shared),
        ts.tune(players=2, minutes=8, bot=bot, max_changes=0, **NO_EXTRAS, **shared),
    ]:
        for frame in (result.to_pandas().to_dict("records"), result.to_polars().to_dicts()):
            for expected, row in zip(result.rows, frame, strict=True):
                texts = {key: it for key, it in expected.items() if it in (name, "1e5")}
                assert texts.items() <= row.items()


def test_a_tournament_has_more_tables():
    result = ts.tournament(PAIR, 300, rules="2024", explains=False)
    assert set(result.to_pandas("ratings")["bot"]) == set(PAIR)
    assert set(result.to_polars("crosstable")["rules"]) == {"2024"}
    with pytest.raises(ValueError, match=r"use one of .*ratings"):
        result.to_polars("elo")


def test_saving_again_loses_nothing_unless_it_is_to_overwrite(tmp_path, capsys):
    first, second = (ts.play(PAIR, 100, seed=seed) for seed in (1, 2))
    table = first.save(tmp_path) / "win-rates.csv"
    saved = set(tmp_path.iterdir())
    assert first.save(tmp_path) == tmp_path and set(tmp_path.iterdir()) == saved
    with pytest.raises(FileExistsError, match=r"different run.*overwrite=True"):
        second.save(tmp_path)
    table.write_text("by hand")
    first.save(tmp_path)
    [backup] = set(tmp_path.iterdir()) - saved
    assert backup.read_text() == "by hand" and backup.name in capsys.readouterr().err
    second.save(tmp_path, overwrite=True)
    assert table.read_text() == second.csv


def test_a_full_disk_leaves_nothing_half_written(tmp_path):
    first, second = (ts.play(PAIR, 100, seed=seed) for seed in (1, 2))
    first.save(tmp_path / "old")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(second.html) // 2, limits[1]))
    try:
        for folder in ("old", "new"):
            with pytest.raises(OSError, match="too large"):
                second.save(tmp_path / folder, overwrite=folder == "old")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before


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
        (dict(fixed_seats=True, rotate_seats=True), "fixed_seats, rotate_seats: .*keep one"),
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


@pytest.mark.parametrize(
    "thought", ["pass", "while True: pass", "while True: time.sleep(0.001)", "time.sleep(1)"]
)
def test_a_script_that_is_interrupted_while_a_function_thinks_ends_cleanly(thought):
    code = f"""
import time, trouble_sim as ts

class SlowToClose:
    def __del__(self, sleep=time.sleep):
        sleep(0.5)

def bot(decision):
    print(flush=True)
    {thought}
    return 0

time.kept = SlowToClose()
ts.play([bot, "random"], 10**12)
"""
    pipes = dict(stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1].endswith("KeyboardInterrupt\n")
    assert process.returncode == -signal.SIGINT
