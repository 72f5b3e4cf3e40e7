import signal
import subprocess
import sys

from conftest import SIM

import trouble_sim as ts


def test_the_main_job_saves_its_results(sim, tmp_path):
    assert "greedy beats random" in sim("--bots", "greedy,random", "--games", "1000")
    [saved] = (tmp_path / "results").glob("*.csv")
    assert len(saved.read_text().splitlines()) == 5


def test_it_has_its_own_name_version_and_exit_status(sim):
    assert sim("--version") == f"sim {ts.__version__}\n"
    assert "did you mean `greedy`" in sim("--bots", "gredy,random", status=2)
    assert "Usage: sim" in sim("--no-such-flag", status=2)


def test_ctrl_c_gives_the_command_that_goes_on(tmp_path):
    words = ["--bots", "greedy,random", "--games", "1e12", "--state", "run.state"]
    with subprocess.Popen(
        [SIM, *words], cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as process:
        while not any(file.stat().st_size for file in tmp_path.glob("run.state")):
            assert process.poll() is None
        process.send_signal(signal.SIGINT)
        assert f"  sim {' '.join(words)}" in process.stderr.read()
    assert process.returncode == -signal.SIGINT


def test_notes_stay_out_of_the_state_file_if_standard_error_is_closed(sim, tmp_path):
    words = [
        "--bots",
        "greedy,random",
        "--games",
        "1000",
        "--state",
        "run.state",
        "--format",
        "csv",
    ]
    closing = ["sh", "-c", '"$@" 2>&-', "sh", SIM, *words]
    # The second run has a note to give, since it finds the games of the first.
    tables = [subprocess.check_output(closing, cwd=tmp_path, text=True) for _ in range(2)]
    assert tables == [sim(*words)] * 2


def test_the_package_imports_no_extra():
    code = "import sys, trouble_sim; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "polars", "gymnasium", "pettingzoo", "dask"} & set(modules)
