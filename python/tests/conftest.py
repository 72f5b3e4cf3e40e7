import signal
import subprocess
import sysconfig
from pathlib import Path

import pytest

SIM = Path(sysconfig.get_path("scripts"), "sim")

# A shell's background job ignores Ctrl-C, and the tests of it would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def sim(tmp_path):
    """Runs the command that came in the wheel, and gives its standard output."""

    def run(*arguments, status=0):
        done = subprocess.run([SIM, *arguments], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stdout if status == 0 else done.stderr

    return run
