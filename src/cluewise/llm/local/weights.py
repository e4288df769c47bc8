"""Finds a model, and puts it on a device in the form that runs fastest there."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors import SafetensorError

from cluewise.core.errors import CluewiseError
from cluewise.neural.hardware import has_bf16
from cluewise.neural.packing import pack

_USUAL_ROWS = 64


def fingerprint(name: str) -> str:
    """What changes when the model does: a folder's files, or the hub's commit."""
    folder = Path(name)
    if folder.is_dir():
        if not (folder / transformers.CONFIG_NAME).is_file():
            raise CluewiseError(f"{name} has no config.json, so it isn't a Hugging Face model.")
        files = sorted(
            p for p in folder.iterdir() if p.suffix in (".safetensors", ".json", ".jinja")
        )
        return repr([(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files])
    if name.lower().endswith(".gguf"):
        raise CluewiseError(
            "serve a GGUF file with llama.cpp, and set OPENAI_BASE_URL to reach it."
        )
    if folder.is_absolute() or name.startswith(".") or folder.exists():
        raise CluewiseError(f"{name} is not a folder. hf: takes a model's folder or its hub name.")
    with _loading(name):
        config = transformers.utils.hub.cached_file(name, transformers.CONFIG_NAME)
    return f"{name} {Path(str(config)).parent.name}"


def device_for(name: str | None) -> torch.device:
    fastest = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    try:
        return torch.empty(1, device=name.lower() if name else fastest).device
    except (AssertionError, ImportError, RuntimeError) as error:
        raise CluewiseError(f"torch can't use {name!r} here. Try --device cpu.") from error


def precision(device: torch.device) -> torch.dtype:
    """Emulated bf16 is several times slower than fp32."""
    native = device.type not in ("cpu", "cuda") or has_bf16(device)
    return torch.bfloat16 if native else torch.float32


def load(name: str, device: torch.device) -> tuple[Any, Any]:
    """The network and its tokenizer. No code or pickle that comes with them is run."""
    dtype = precision(device)
    with _loading(name):
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        loaded: Any = transformers.AutoModelForCausalLM.from_pretrained(
            name,
            dtype=dtype,
            trust_remote_code=False,
            use_safetensors=True,
            output_loading_info=True,
        )
        network, report = loaded
        network.to(device).requires_grad_(False)
    if missing := report["missing_keys"]:  # transformers would fill them in at random
        raise CluewiseError(
            f"{name} lacks weights that writing text needs, such as {min(missing)}."
        )
    if device.type == "cpu" and dtype == torch.bfloat16:
        pack(network, _USUAL_ROWS)
    return network, tokenizer


@contextmanager
def _loading(name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, RuntimeError, ImportError, SafetensorError) as error:
        cause = " ".join(str(error).split())[:400]
        raise CluewiseError(f"can't load the model {name}: {cause}") from error
