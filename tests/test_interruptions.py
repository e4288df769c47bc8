"""Runs that are killed at random moments, or whose disk fills."""

import multiprocessing
import os
import random
import subprocess
import sys
import time

import pytest
import torch

import cluewise
from cluewise.core.files import replacing
from cluewise.training import loop
from cluewise.training.recipe import read_recipe


def wait_for(condition):
    for _ in range(60_000):
        if condition():
            return
        time.sleep(0.005)
    raise TimeoutError


def same_weights(*folders):
    ours, theirs = (cluewise.load_model(folder).state_dict() for folder in folders)
    return all(torch.equal(ours[name], theirs[name]) for name in ours)


@pytest.fixture
def recipe(tiny):
    """It saves at every step, so that most kills land in a write."""
    overrides = [*tiny["sudoku-small"], "run.steps=24", "run.checkpoint_minutes=1e-9"]
    return read_recipe("sudoku-small", overrides)


def test_training_that_is_killed_again_and_again_ends_as_an_unbroken_run(recipe, tmp_path):
    loop.train(recipe, tmp_path / "whole")
    run, moments = tmp_path / "broken", random.Random(0)
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["cluewise.training.loop", "torch._dynamo"])
    for _ in range(3):
        started = time.time_ns()
        process = context.Process(target=loop.train, args=(recipe, run), kwargs={"resume": True})
        process.start()
        wait_for(
            lambda since=started, process=process: (
                process.exitcode is not None
                or any(f.stat().st_mtime_ns > since for f in run.glob("checkpoint.*"))
            )
        )
        time.sleep(moments.random() / 20)
        process.kill()
        process.join()
        assert process.exitcode in (0, -9)
    assert loop.train(recipe, run, resume=True).step == 24
    assert same_weights(tmp_path / "whole", run)


@pytest.mark.parametrize("stop", [1, 24])
def test_a_run_that_died_between_its_checkpoint_and_its_model_resumes(stop, recipe, tmp_path):
    loop.train(recipe, tmp_path / "whole")
    loop.train(recipe, tmp_path / "broken", on_step=lambda standing: standing.step == stop)
    (tmp_path / "broken" / "model.safetensors").unlink()
    loop.train(recipe, tmp_path / "broken", resume=True)
    assert same_weights(tmp_path / "whole", tmp_path / "broken")


def test_training_on_a_full_disk_keeps_its_last_checkpoint(recipe, tmp_path, disk_full_at):
    loop.train(recipe, tmp_path / "whole")
    run = tmp_path / "broken"
    loop.train(recipe, run, on_step=lambda standing: standing.step == 8)
    before = {file: file.read_bytes() for file in run.glob("*.*")}
    with disk_full_at(10_000), pytest.raises(cluewise.CluewiseError, match="can't write"):
        loop.train(recipe, run, resume=True)
    assert {file: file.read_bytes() for file in run.glob("*.*")} == before
    loop.train(recipe, run, resume=True)
    assert same_weights(tmp_path / "whole", run)


@pytest.mark.parametrize("name", ["set.txt", "set.jsonl", "set.parquet"])
def test_generating_onto_a_full_disk_keeps_the_earlier_file(name, command, tmp_path, disk_full_at):
    output = tmp_path / "sets" / name
    assert command("generate", "sudoku", "--count", 3, "-o", output).status == 0
    before = output.read_bytes()
    with disk_full_at(10_000):
        outcome = command("generate", "sudoku", "--count", 1000, "-o", output)
    assert outcome.status == 2 and "can't write" in outcome.err
    assert list(output.parent.iterdir()) == [output] and output.read_bytes() == before


def test_a_killed_generator_leaves_the_earlier_file_and_no_worker(tmp_path):
    output = tmp_path / "set.jsonl"
    output.write_text("earlier")
    words = ["generate", "sudoku", "--count=1000000", "--jobs=2", "-o", output]
    with subprocess.Popen(
        [sys.executable, "-m", "cluewise", *words], stdout=subprocess.PIPE
    ) as run:
        wait_for(lambda: any(draft.stat().st_size for draft in tmp_path.glob(".set.*")))
        run.kill()
        run.communicate(timeout=120)  # the pipe closes when the last worker has gone
    assert output.read_text() == "earlier"


def test_an_abandoned_draft_is_cleared_and_one_in_use_is_not(tmp_path):
    old, recent, other = (
        tmp_path / name for name in (".a[1].0123abcd.txt", ".a[1].4567abcd.txt", ".a[1].mine.txt")
    )
    for file in (old, recent, other):
        file.touch()
    for file in (old, other):
        os.utime(file, (0, 0))
    with replacing(tmp_path / "a[1].txt") as draft:
        draft.write_text("new")
    assert [file.exists() for file in (old, recent, other)] == [False, True, True]
