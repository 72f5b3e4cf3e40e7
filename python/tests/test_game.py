import pickle

import pytest

import trouble_sim as ts

POSITION = "h,h,h,8/h,h,h,0"


def test_options_tell_what_they_do():
    game = ts.Game()
    enter, capture = game.options(POSITION, 6)
    assert (enter.kind, enter.start, enter.end, enter.captures) == ("enter", -1, 0, False)
    assert (str(capture), capture.captures) == ("8 to 14 capturing player 2", True)
    assert capture.pops_again
    assert capture.result.pegs == [[-1, -1, -1, 14], [-1, -1, -1, -1]]
    assert capture.result == game.position("h,h,h,14/h,h,h,h")


def test_options_tell_of_slides_knock_backs_swaps_and_second_numbers():
    game = ts.Game(changes={"power_die": ["double", "swap"], "slides": ["4+2"], "knock_back": 3})
    position = "h,h,h,2/h,h,h,20"
    single, double = game.options(position, "1:double")
    assert (single.number, single.end, single.slide, single.captures) == (1, 3, None, False)
    assert (double.number, double.slide, double.end, double.adds_one) == (2, 4, 6, False)
    assert (double.captures, double.knocked_to, double.result.pegs[1][-1]) == (True, 3, 17)
    _, swap = game.options(position, "1:swap")
    assert (swap.kind, swap.start, swap.end, swap.swapped_with) == ("swap", 2, 6, 1)
    assert (swap.captures, swap.knocked_to, double.swapped_with) == (False, None, None)


def test_a_team_wins_together():
    game = ts.Game(changes={"teams": True, "pegs": 1})
    [last] = game.options("h/f4/h/27 turn=4", 1)
    assert (game.opening.winners, last.result.winners, last.result.winner) == ([], [1, 3], 1)
    assert game.forecast(last.result) == [0, 1, 0, 1]
    assert pickle.loads(pickle.dumps(last)).result == last.result


def test_options_are_those_of_the_command_line(sim):
    options = ts.Game(rules="2024", players=2).options(POSITION, "6:arrows")
    listed = sim("moves", "--rules", "2024", "--position", POSITION, "--pop", "6:arrows")
    assert [option.kind for option in options] == ["enter", "forward", "backward"]
    assert all(str(option.result) in listed for option in options)


def test_pops_have_their_chances():
    assert ts.Game().pops == [(str(number), 1 / 6) for number in range(1, 7)]
    chances = dict(ts.Game("2024").pops)
    assert sum(chances.values()) == pytest.approx(1)
    assert chances["3"] == 2 * chances["3:house"]
    other = ts.Game(changes={"die": [0, 6, 6, 12]})
    assert other.pops == [("0", 0.25), ("6", 0.5), ("12", 0.25)]


def test_a_finished_game_has_a_winner_and_no_options():
    game = ts.Game()
    [last] = game.options("27,f2,f3,f4/h,h,h,h", 1)
    assert last.result.winner == 0
    assert game.options(last.result, 1) == []
    assert game.forecast(last.result) == [1, 0]


def test_forecasts_favour_the_leader():
    ahead, behind = ts.Game().forecast("20,f2,f3,f4/h,h,h,h")
    assert ahead > 0.9 and ahead + behind == pytest.approx(1, abs=1e-3)


def test_built_in_bots_choose():
    game = ts.Game(players=3)
    assert game.choose("greedy", "h,h,3,8/h,h,h,7/h,h,h,h", 6) == 2
    assert game.choose("greedy", game.opening, 2) == 0
    picks = [game.choose("random", "h,h,3,8/h,h,h,0/h,h,h,h", 6, luck) for luck in range(40)]
    assert set(picks) == {0, 1, 2}


def test_changes_take_python_values_and_settings_give_them_back():
    changes = {"head_start": True, "power_die": ["house", "blank"], "pegs": 2, "finish": "any"}
    changes |= {"slides": ["2+3", "4-1"], "seat3.finish": "bounce", "stuck.entry_rolls": [1, 6]}
    game = ts.Game(players=3, changes=changes)
    assert changes.items() <= game.settings.items()
    assert str(game.opening) == "h,0/h,0/h,0"
    assert ts.Game("2024", 3, game.settings) == game


def test_values_pickle_and_hash_with_no_rule_file(tmp_path):
    (tmp_path / "ours.toml").write_text("pegs = 2\n")
    game = ts.Game(tmp_path / "ours.toml")
    (tmp_path / "ours.toml").unlink()
    [winning] = game.options("27,f4/h,h", 1)[:1]
    for value in (game, game.opening, winning, winning.result):
        assert {pickle.loads(pickle.dumps(value))} == {value}
    decision = ts.Decision(game, "h,3/h,h", 6, luck=5)
    copy = pickle.loads(pickle.dumps(decision))
    assert (copy.options, copy.luck, copy.pop) == (decision.options, 5, "6")


@pytest.mark.parametrize(
    ("call", "mend"),
    [
        (lambda: ts.Game(players=5), "2 to 4 players"),
        (lambda: ts.Game(players=-1), "2 to 4 players"),
        (lambda: ts.Game(players=2, changes={"teams": True}), "teams"),
        (lambda: ts.Game(changes={"seat3.tries": 2}), "seat3"),
        (lambda: ts.Game("missing.toml"), "no rule file"),
        (lambda: ts.Game().options("h,h/h,h", 6), "pegs"),
        (lambda: ts.Game().options(POSITION, 7), "1 to 6"),
        (lambda: ts.Game().options(POSITION, "6:arrows"), "no `arrows` face"),
        (lambda: ts.Game().options(ts.Game(players=4).opening, 6), "players=4"),
        (lambda: ts.Game().options(ts.Game("maedn").position("h,h,h,35/h,h,h,h"), 6), "35"),
        (lambda: ts.Game().forecast(POSITION, "greedy"), "use expectimax"),
        (lambda: ts.Game().choose("gredy", POSITION, 6), "did you mean `greedy`"),
        (lambda: ts.Game().choose("greedy", "f1,f2,f3,f4/h,h,h,h winner=1", 6), "is over"),
        (lambda: ts.Game(3), "a preset, a rule file or a Game"),
        (lambda: ts.Decision(ts.Game(), POSITION, 1), "nothing to choose"),
    ],
)
def test_bad_input_names_its_mend(call, mend):
    with pytest.raises(ValueError, match=mend):
        call()
