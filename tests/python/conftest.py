import os
import subprocess
from pathlib import Path

import hearth
import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def command():
    """Runs the hearth command, with which the package must agree."""
    program = os.environ.get("HEARTH_BIN", ROOT / "target/debug/hearth")
    return lambda *words: subprocess.run([program, *map(str, words)], check=True, capture_output=True, text=True).stdout


@pytest.fixture(scope="session")
def path(command, tmp_path_factory):
    path = tmp_path_factory.mktemp("logs") / "studio.csv"
    command("simulate", "--home", "studio", "--days", 9, "-o", path)
    return path


@pytest.fixture(scope="session")
def log(path):
    return hearth.read(path)


@pytest.fixture(scope="session")
def model(log):
    return hearth.train(log, days=8)
