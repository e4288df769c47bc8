import io
import json
import logging
import os
import resource
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from cluewise import cli

# Seeded, so that a failure repeats; no deadline, since the first call of a kernel compiles it.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own archive."""
    monkeypatch.setenv("CLUEWISE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def built_dictionary(tmp_path_factory):
    """The cache of a home with no archive. Parallel workers share it."""
    from cluewise.crossword.cryptic.thesaurus import load_thesaurus
    from cluewise.crossword.lexicon import load_library

    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "dictionary"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CLUEWISE_HOME", str(folder))
        load_library()
        load_thesaurus()
    return folder / "cache"


@pytest.fixture
def dictionary(home, built_dictionary):
    """Spares each test's home from building the dictionary again."""
    shutil.copytree(built_dictionary, home / "cache", copy_function=os.link)


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parent.parent / "examples"


@pytest.fixture(scope="session")
def data():
    folder = os.environ.get("CLUEWISE_TEST_DATA")
    if not folder:
        pytest.skip("set CLUEWISE_TEST_DATA to a folder of published puzzles (docs/results.md)")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def disk_full_at():
    @contextmanager
    def full_at(size):
        """No file can grow past `size` bytes."""
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    return full_at


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs `cluewise ...` in this process, as the console script does."""

    def run(*words, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["cluewise", *map(str, words)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stop:
            cli.main()
        return Outcome(stop.value.code, *capsys.readouterr())

    yield run
    logging.getLogger("cluewise").handlers.clear()


@pytest.fixture(scope="session")
def tiny():
    """For each recipe, the overrides that make it a run of a second or so."""
    run = ["run.steps=6", "run.batch=4", "run.evaluations=2", "run.threads=1", "data.validation=3"]
    sets = [*run, "data.train=40", "data.test=8"]
    gpt = [*sets, "model.layers=2", "model.width=16", "model.heads=2", "model.mlp=16"]
    streams = [*sets, "model.width=8", "model.heads=2", "model.passes=3", "model.free_passes=2"]
    looped = [*run, "model.width=8", "data.updates=2", "data.reveal=0.5"]
    machine = [*run, "model.depth=2", "data.max_steps=40"]
    return {
        **dict.fromkeys(["sudoku-small", "zebra-small", "zebra-paper"], gpt),
        "sudoku-paper": [*gpt, "model.dropout=0.2", "model.box_token=true"],
        **dict.fromkeys(["sudoku-compact", "zebra-compact"], streams),
        "looped-sudoku": [*looped, "data.climbs=2", "data.tries=20", "data.validation=1"],
        "looped-kenken": [*looped, "data.size=4"],
        **dict.fromkeys(["nlm-paper", "nlm-tuned"], machine),
    }


@pytest.fixture
def untrained(tmp_path):
    """A shipped model's folder, with its weights as they were before any training."""

    def folder(name):
        import torch

        from cluewise.core.lazy import load
        from cluewise.neural import weights
        from cluewise.training import loop, recipe

        chosen = recipe.read_recipe(name)
        torch.manual_seed(0)
        trainee = load(loop.TRAINEES[chosen.method])(chosen)
        label = {"method": chosen.method, **trainee.label()}
        weights.save(tmp_path / name / weights.MODEL_FILE, trainee.model.state_dict(), label)
        return tmp_path / name

    return folder
