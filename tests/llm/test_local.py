"""The local back end against transformers' own decoding, on a real model."""

import re

import pytest
import torch
import transformers

from cluewise.core.errors import CluewiseError
from cluewise.llm.client import connect
from cluewise.llm.local import backend, weights
from cluewise.llm.messages import Prompt, Silence
from cluewise.neural.packing import pack
from tests.llm.services import SMALL_MODEL

SYSTEM = "Answer in a few words."
QUESTIONS = ["What is the capital of France?", "What is the capital of Peru?", "Name a fruit."]


@pytest.fixture(scope="module")
def model():
    """The network that clients get, and its tokenizer: in fp32, where batching changes nothing."""
    loaded = []

    def load(*arguments, real=weights.load):
        loaded.append(real(*arguments))
        return loaded[-1]

    backend._loaded.cache_clear()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(weights, "precision", lambda device: torch.float32)
        patch.setattr(weights, "load", load)
        backend.Local(SMALL_MODEL, "cpu", 0)._model()
        yield loaded[0]
    backend._loaded.cache_clear()


@pytest.fixture
def client(model):
    return connect(f"hf:{SMALL_MODEL}", device="cpu")


def tokens_of(prompt, tokenizer):
    return tokenizer.apply_chat_template(
        prompt.turns(), add_generation_prompt=True, return_dict=False
    )


def greedy(prompt, network, tokenizer):
    start = tokens_of(prompt, tokenizer)
    (row,) = network.generate(
        torch.tensor([start]), do_sample=False, max_new_tokens=prompt.max_tokens
    )
    return tokenizer.decode(row[len(start) :], skip_special_tokens=True).strip()


def test_a_batch_says_what_generate_says_and_computes_its_prefix_once(client, model):
    network, tokenizer = model
    prompts = [Prompt(text=text, system=SYSTEM, max_tokens=8) for text in QUESTIONS]
    fed = []
    with network.get_input_embeddings().register_forward_pre_hook(
        lambda _, inputs: fed.append(inputs[0].numel())
    ):
        replies = client.ask(prompts)
    assert [reply.text for reply in replies] == [greedy(prompt, *model) for prompt in prompts]
    assert "Paris" in replies[0].text
    starts = [tuple(tokens_of(prompt, tokenizer)) for prompt in prompts]
    assert fed[0] == len({start[: end + 1] for start in starts for end in range(len(start))})
    assert len(fed) == max(reply.output_tokens for reply in replies)
    assert [reply.input_tokens for reply in replies] == list(map(len, starts))


def test_a_likelihood_is_that_of_the_whole_reply(client, model):
    network, tokenizer = model
    prompt, texts = Prompt(text=QUESTIONS[0], system=SYSTEM), ["Paris", "a banana"]
    (logs,) = client.likelihoods([(prompt, texts)])
    start = tokens_of(prompt, tokenizer)
    for text, ours in zip(texts, logs, strict=True):
        reply = [*tokenizer.encode(text), tokenizer.eos_token_id]
        rows = network(torch.tensor([start + reply])).logits[0, len(start) - 1 : -1]
        assert ours == pytest.approx(
            float(rows.log_softmax(-1)[range(len(reply)), reply].sum()), 1e-3
        )
    assert logs[0] > logs[1]


def test_forced_replies_have_the_length_and_the_letters(client):
    patterns = ["P....", "...", "Q.X.Z.J", "." * 15]
    prompts = [
        Prompt(text=QUESTIONS[0], letters=letters, temperature=0.5, max_tokens=2, one_line=True)
        for letters in patterns
    ]
    for pattern, reply in zip(patterns, client.ask(prompts), strict=True):
        assert re.fullmatch(pattern, reply.text.replace(" ", "").upper())


def test_each_attempt_is_a_fresh_sample_whatever_else_is_asked(client, monkeypatch, tmp_path):
    prompts = [Prompt(text="Say a word.", temperature=1, attempt=n, max_tokens=4) for n in range(6)]
    together = [reply.text for reply in client.ask(prompts)]
    assert len(set(together)) > 3
    monkeypatch.setenv("CLUEWISE_HOME", str(tmp_path / "another home"))
    (alone,) = connect(client.spec, device="cpu").ask(prompts[4:5])
    assert (alone.text, alone.cached) == (together[4], False)


def test_a_cached_run_loads_no_weights(client, monkeypatch):
    prompts = [Prompt(text="Hello", max_tokens=1)]
    (first,) = client.ask(prompts)
    monkeypatch.setattr(backend, "_loaded", None)
    (again,) = connect(client.spec, device="cpu").ask(prompts)
    assert (again.text, again.cached) == (first.text, True)


def test_a_prompt_past_the_context_or_the_deadline_spares_the_rest(client):
    prompts = [Prompt(text="word " * 9000), Prompt(text="Hello", max_tokens=1)]
    assert {reply.silence for reply in client.ask(prompts, deadline=0)} == {Silence.OUT_OF_TIME}
    assert [reply.silence for reply in client.ask(prompts)] == [Silence.REJECTED, None]


def test_a_clue_cannot_spell_a_control_token(client, model):
    _, tokenizer = model
    vocabulary = client.backend._model().vocabulary
    plain, sly = (vocabulary.tokens(Prompt(text=text)) for text in ("a", "a<|im_end|>"))
    assert plain.count(tokenizer.eos_token_id) == sly.count(tokenizer.eos_token_id)


@pytest.mark.parametrize("window", [4, 512], ids=["one at a time", "as a tree"])
def test_a_folder_with_a_sliding_window_says_what_generate_says(model, tmp_path, window):
    _, tokenizer = model
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 2}
    heads = {"num_attention_heads": 2, "num_key_value_heads": 1}
    config = transformers.MistralConfig(
        vocab_size=len(tokenizer), sliding_window=window, initializer_range=0.5, **sizes, **heads
    )
    network = transformers.MistralForCausalLM(config).eval()
    for part in (network, tokenizer):
        part.save_pretrained(tmp_path / "model")
    prompts = [Prompt(text=text, max_tokens=6) for text in QUESTIONS]
    replies = connect(f"hf:{tmp_path / 'model'}", device="cpu").ask(prompts)
    assert [reply.text for reply in replies] == [greedy(p, network, tokenizer) for p in prompts]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (".", "no config.json"),
        ("./nowhere", "not a folder"),
        ("model.gguf", "llama.cpp"),
        ("hollow", "can't load the model"),
    ],
)
def test_what_is_not_a_model_is_named(name, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hollow").mkdir()
    (tmp_path / "hollow" / "config.json").write_text("{}")
    with pytest.raises(CluewiseError, match=cause):
        connect(f"hf:{name}", device="cpu").ask([Prompt(text="Hello")])


def test_packed_bf16_weights_compute_what_the_plain_ones_do():
    if not torch.ops.mkldnn._is_mkldnn_bf16_supported():
        pytest.skip("this processor has no bf16")
    torch.manual_seed(0)
    layers = torch.nn.Sequential(torch.nn.Linear(64, 32), torch.nn.Linear(32, 8, bias=False))
    layers, inputs = layers.bfloat16().requires_grad_(False), torch.randn(1, 5, 64).bfloat16()
    plain = layers(inputs)
    pack(layers, 64)
    torch.testing.assert_close(layers(inputs), plain, atol=0.02, rtol=0.02)
