"""Greedy decoding of Sudoku, batched and cached, beside Hugging Face's `generate`.

Both models have a recipe's shape and random weights, and write as many tokens.

python benchmarks/decoding.py [RECIPE...] [--batch N] [--device cuda]
"""

import argparse

import numpy as np
import torch
from devices import seconds_on
from timing import show
from transformers import GPT2Config, GPT2LMHeadModel

from cluewise.neural.hardware import device_named, has_bf16
from cluewise.sudoku.generator import dug
from cluewise.training.recipe import read_recipe
from cluewise.transformer import models
from cluewise.transformer.beam import beam_search
from cluewise.transformer.data import Data
from cluewise.transformer.gpt import GPT
from cluewise.transformer.sudoku import problem_of


def twin_of(model: GPT) -> GPT2LMHeadModel:
    own = model.settings
    shape = {"n_layer": own.layers, "n_head": own.heads, "n_embd": own.width, "n_inner": own.mlp}
    config = GPT2Config(
        vocab_size=len(model.vocabulary),
        n_positions=own.context,
        activation_function="gelu",
        bos_token_id=None,
        eos_token_id=None,
        **shape,
    )
    return GPT2LMHeadModel(config).eval()


def row(name: str, batch: int, device: torch.device) -> list[str]:
    recipe = read_recipe(name)
    (shape,) = Data.of_recipe(recipe).shapes
    model = models.build("sudoku", [shape], recipe.model).eval().to(device)
    assert isinstance(model, GPT)
    blanks, random = shape.cells * 3 // 5, np.random.default_rng(0)
    problems = [problem_of(dug(shape.rows, random, blanks)[0]) for _ in range(batch)]
    prompts = torch.tensor(np.stack([model.tokens.prompt(problem) for problem in problems]))
    prompts, twin = prompts.to(device), twin_of(model).to(device)

    def theirs() -> None:
        written = twin.generate(
            prompts, attention_mask=torch.ones_like(prompts), max_new_tokens=3 * blanks
        )
        assert written.shape[1] == prompts.shape[1] + 3 * blanks

    own = seconds_on(device, lambda: beam_search(model, problems), 2)
    peers = [seconds_on(device, theirs, 2)]
    if has_bf16(model.device):
        twin.bfloat16()
        peers.append(seconds_on(device, theirs, 2))
    against = [f"{batch / peer:,.1f} ({peer / own:.1f}×)" for peer in peers]
    return [f"`{name}`", str(batch), f"{batch / own:,.1f}", *against]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipes", nargs="*", default=["sudoku-small", "sudoku-paper"])
    parser.add_argument("--batch", type=int, default=64)
    parser.add_argument("--device", type=device_named, default="cpu")
    asked = parser.parse_args()
    torch.set_num_threads(1)
    header = ["Shape", "Batch", "cluewise, puzzles a second", "`generate`, fp32", "bf16"]
    show(header, (row(name, asked.batch, asked.device) for name in asked.recipes))
