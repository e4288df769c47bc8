"""The arithmetic that training gets through, beside this machine's rate for one large product.

A step counts 6 operations for each weight and token, and 12 for each pair of tokens, channel and
layer. The time is that of whole steps of `cluewise train`: batches and optimiser included.

python benchmarks/training.py [RECIPE...] [--device cuda] [--set KEY=VALUE]...
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import torch
from devices import clock, seconds_on
from timing import show

from cluewise.neural.hardware import device_named, has_bf16
from cluewise.training import loop
from cluewise.training.checkpoint import Standing
from cluewise.training.recipe import Recipe, read_recipe
from cluewise.transformer.gpt import GPT
from cluewise.transformer.trainee import TransformerTrainee

SHORT = ["data.train=2048", "data.test=1", "data.validation=1", "data.jobs=1", "run.threads=1"]


def product_rate(device: torch.device, dtype: torch.dtype) -> float:
    side = 2048 if device.type == "cpu" else 8192
    matrix = torch.randn(side, side, device=device).to(dtype)
    return 2 * side**3 / seconds_on(device, lambda: matrix @ matrix, 7)


def timed_steps(recipe: Recipe) -> range:
    """A GPU's first steps compile. The paper's model takes a core some seconds for each."""
    if recipe.run.batch > 16:
        return range(30, 130)
    return range(2, 5 if recipe.model["width"] > 256 else 42)


def rates(recipe: Recipe, device: torch.device) -> tuple[float, float]:
    """Steps, and operations, in a second."""
    steps, times = timed_steps(recipe), []

    def timed(standing: Standing) -> bool:
        if standing.step in (steps.start, steps.stop):
            times.append(clock(device))
        return standing.step == steps.stop

    with tempfile.TemporaryDirectory() as folder:
        loop.train(recipe, Path(folder), device=str(device), on_step=timed)
        trainee = TransformerTrainee(recipe)
        trainee.prepare(Path(folder))
    model, random = trainee.model, np.random.default_rng(0)
    assert isinstance(model, GPT)
    lengths = np.array([trainee.batch(random, 0)["tokens"].shape[1] for _ in steps])
    weights = sum(matrix.numel() for matrix in [*model.hidden_matrices(), model.head.weight])
    each_token = 6 * weights + 12 * lengths * model.settings.width * model.settings.layers
    seconds = times[1] - times[0]
    return len(steps) / seconds, recipe.run.batch * (lengths * each_token).sum() / seconds


def row(name: str, precision: str, device: torch.device, overrides: list[str]) -> list[object]:
    small = ["run.batch=16"] * (device.type == "cpu")
    recipe = read_recipe(name, [*SHORT, *small, f"run.precision={precision}", *overrides])
    peak = product_rate(device, torch.bfloat16 if precision == "bf16" else torch.float32)
    steps, own = rates(recipe, device)
    share = f"{own / 1e9:,.0f} of {peak / 1e9:,.0f} ({own / peak:.0%})"
    return [f"`{name}`", precision, recipe.run.batch, f"{steps:.3g}", share]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipes", nargs="*", default=["sudoku-paper", "sudoku-small"])
    parser.add_argument("--device", type=device_named, default="cpu")
    parser.add_argument("--set", action="append", default=[], dest="overrides")
    asked = parser.parse_args()
    torch.set_num_threads(1)
    bf16 = has_bf16(asked.device)
    precisions = ["bf16"] * bf16 + ["fp32"] * (asked.device.type == "cpu" or not bf16)
    runs = ((name, precision) for name in asked.recipes for precision in precisions)
    header = ["Recipe", "Precision", "Batch", "Steps a second", "GFLOP/s"]
    show(header, (row(*run, asked.device, asked.overrides) for run in runs))
