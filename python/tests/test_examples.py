import re
import subprocess
import sys
from pathlib import Path

PYTHON = Path(__file__).parent.parent


def run(*arguments, cwd=None):
    return subprocess.check_output([sys.executable, *arguments], cwd=cwd, text=True)


def test_the_numpy_agent_learns_to_beat_greedy():
    assert "learner is stronger than greedy" in run(PYTHON / "examples/learn_with_numpy.py", "600")


def test_optuna_finds_weights_that_beat_greedy():
    assert "heuristic beats greedy" in run(PYTHON / "examples/tune_with_optuna.py", "3")


def test_the_code_of_the_manual_runs(tmp_path):
    manual = (PYTHON.parent / "docs/python.md").read_text()
    blocks = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert "hunter" in run("-c", "\n".join(blocks), cwd=tmp_path)
