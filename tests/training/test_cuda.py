"""A GPU gives what a CPU gives. These skip where torch finds none."""

import numpy as np
import pytest
import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers

import cluewise
from cluewise.llm.client import connect
from cluewise.llm.messages import Prompt
from cluewise.sudoku.generator import dug
from cluewise.sudoku.grid import to_text
from cluewise.sudoku.puzzle import Sudoku
from cluewise.training import loop
from cluewise.training.recipe import read_recipe, shipped_names

GPU = "cuda"
pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")


def sudokus(count, blanks=None, size=9):
    random = np.random.default_rng(0)
    return [Sudoku(to_text(dug(size, random, blanks)[0])) for _ in range(count)]


@pytest.mark.parametrize("name", shipped_names())
def test_a_run_moves_between_a_gpu_and_a_cpu(name, tiny, tmp_path):
    torch.compiler.reset()
    recipe, seen = read_recipe(name, tiny[name]), []
    for device, stop in ((GPU, 1), (GPU, 3), ("cpu", 4), (GPU, 6)):
        standing = loop.train(
            recipe, tmp_path, device=device, resume=True, on_step=lambda s, at=stop: s.step == at
        )
        seen.append(torch.nn.utils.parameters_to_vector(cluewise.load_model(tmp_path).parameters()))
        assert standing.step == stop and seen[-1].is_cpu and seen[-1].isfinite().all()
    assert len(standing.curve) == 2 and not seen[0].equal(seen[1]) and not seen[2].equal(seen[3])
    assert torch.cuda.get_device_name() in (tmp_path / "card.md").read_text()


def test_a_gpu_trains_the_weights_that_a_cpu_does(tiny, tmp_path):
    exact = ["run.precision=fp32", "run.compile=false", "optimiser.name=adamw"]
    recipe = read_recipe("sudoku-small", [*tiny["sudoku-small"], *exact])
    logits = []
    for name, device in (("one", GPU), ("other", "cpu")):
        loop.train(recipe, tmp_path / name, device=device)
        logits.append(cluewise.load_model(tmp_path / name).inspect(*sudokus(1, size=6)).logits)
    torch.testing.assert_close(*logits, atol=5e-3, rtol=0)


@pytest.mark.parametrize(
    ("method", "decode", "kind"),
    [
        *(
            ("transformer", d, k)
            for d in ("greedy", "beam", "backtrack")
            for k in ("sudoku", "zebra")
        ),
        *(("looped", d, k) for d in ("greedy", "backtrack") for k in ("sudoku", "kenken")),
        ("nlm", None, "sudoku"),
    ],
)
def test_the_shipped_weights_solve_and_explain(command, method, decode, kind):
    blanks = ["--blanks", 5 if method == "nlm" else 45] * (kind == "sudoku")
    puzzles = command("generate", kind, "--count", 4, "--seed", 1, *blanks).out.encode()
    flags = ["--with", method, "--device", GPU, *(["--decode", decode] if decode else [])]
    ours = command("solve", "-", "--json", "--explain", *flags, stdin=puzzles).records
    exact = command("solve", "-", "--json", stdin=puzzles).records
    assert [record["solution"] for record in ours] == [record["solution"] for record in exact]
    assert len(ours) == 4 and all(record["steps"] for record in ours)
    assert command("eval", "-", *flags, stdin=puzzles).status == 0


@pytest.mark.parametrize("decode", ["greedy", "beam", "backtrack"])
def test_the_plain_gpt_decodes_as_on_a_cpu(decode, untrained):
    options = {"model": untrained("sudoku-small"), "decode": decode}
    ours, theirs = (
        [cluewise.solve(p, "transformer", device=d, **options) for p in sudokus(3, 12, 6)]
        for d in (GPU, "cpu")
    )
    assert [r.solution for r in ours] == [r.solution for r in theirs]


@pytest.mark.parametrize(
    "study", ["order", "beam", "difficulty", "mistakes", "candidates", "nlm", "looped"]
)
def test_a_study(study, command, tiny, tmp_path):
    overrides = [*tiny["sudoku-small"], "run.compile=false"] * (study == "order")
    flags = [word for override in overrides for word in ("--set", override)]
    outcome = command("reproduce", study, "-o", tmp_path, "--limit", 2, "--device", GPU, *flags)
    assert outcome.status == 0, outcome.err
    assert outcome.out == (tmp_path / f"{study}.md").read_text() != ""


def test_a_local_language_model_scores_and_answers_as_on_a_cpu(tmp_path, monkeypatch):
    words = ["<end>", "name", "a", "fruit", "fig", "plum", "stone", "tree"]
    splitter = Tokenizer(models.WordLevel({word: n for n, word in enumerate(words)}, "<end>"))
    splitter.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=splitter, eos_token="<end>")
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 2}
    heads = {"num_attention_heads": 2, "num_key_value_heads": 1}
    torch.manual_seed(0)
    config = transformers.LlamaConfig(
        vocab_size=len(words), eos_token_id=0, initializer_range=0.2, **sizes, **heads
    )
    for part in (transformers.LlamaForCausalLM(config), tokenizer):
        part.save_pretrained(tmp_path / "model")
    prompts = [Prompt(text=text, max_tokens=4) for text in ("name a fruit", "name a stone fruit")]
    logs = []
    for home, device in (("one", GPU), ("other", "cpu")):
        monkeypatch.setenv("CLUEWISE_HOME", str(tmp_path / home))
        client = connect(f"hf:{tmp_path / 'model'}", device=device)
        logs.append(list(client.likelihoods([(prompt, ["fig", "a plum"]) for prompt in prompts])))
        forced, *free = client.ask([Prompt(text="a", letters="F..", max_tokens=2), *prompts])
        assert forced.text == "fig" and all(reply.output_tokens for reply in free)
    np.testing.assert_allclose(*logs, atol=0.15)
