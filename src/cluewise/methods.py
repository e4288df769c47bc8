"""The table of methods. Each row names a `prepare(options)`, which loads when first used."""

from dataclasses import dataclass, fields
from typing import Any

from cluewise.core.errors import CluewiseError
from cluewise.core.lazy import load
from cluewise.core.method import Options, Solver
from cluewise.core.wording import listed

OPTIONS = tuple(option.name for option in fields(Options))
_TAKEN_BY_ALL = ("explain", "timeout", "on_step")
_TRANSFORMER = ("model", "decode", "beam", "device")
_NLM = ("model", "max_steps", "seed", "device")
_LOOPED = (*_NLM, "decode")
_LLM = ("llm", "max_cost", "device")
_BELIEFS = (*_LLM, "max_cost_per_puzzle", "max_calls", "answerer", "seed", "hold_out")


@dataclass(frozen=True)
class Method:
    kind: str
    name: str
    reference: str
    takes: tuple[str, ...] = ()  # the options that it takes, beyond those that all do
    batch: int = 1  # how many puzzles its solver is handed at once
    takes_unread: bool = False  # with --llm it is handed unreadable puzzles, and may read them

    def prepare(self, options: Options) -> Solver[Any]:
        for name in OPTIONS:
            given = getattr(options, name) is not getattr(Options, name)
            if given and name not in _TAKEN_BY_ALL + self.takes:
                flag = name.replace("_", "-")
                raise CluewiseError(f"the {self.kind} method {self.name} doesn't take --{flag}.")
        solver: Solver[Any] = load(self.reference)(options)
        return solver


# A kind's first row is its default.
METHODS = (
    Method("sudoku", "search", "cluewise.sudoku.methods:search", batch=256),
    Method("sudoku", "strategies", "cluewise.sudoku.methods:strategies", batch=256),
    Method("sudoku", "transformer", "cluewise.transformer.methods:sudoku", _TRANSFORMER, 256),
    Method("sudoku", "nlm", "cluewise.nlm.methods:nlm", _NLM, 64),
    Method("sudoku", "looped", "cluewise.nlm.methods:looped_sudoku", _LOOPED, 512),
    Method("zebra", "search", "cluewise.assisted.riddles:search", _LLM, 16, takes_unread=True),
    Method(
        "zebra", "deduction", "cluewise.assisted.riddles:deduction", _LLM, 16, takes_unread=True
    ),
    Method("zebra", "transformer", "cluewise.transformer.methods:zebra", _TRANSFORMER, 1024),
    Method("kenken", "search", "cluewise.kenken.methods:search", batch=16),
    Method("kenken", "looped", "cluewise.nlm.methods:looped_kenken", _LOOPED, 256),
    Method("crossword", "beliefs", "cluewise.assisted.methods:beliefs", _BELIEFS),
    Method(
        "crossword", "sweepclip", "cluewise.assisted.methods:sweepclip", (*_BELIEFS, "max_steps")
    ),
)


def check_name(name: str | None) -> None:
    """Refuse a method that no kind has, before any puzzle is read."""
    if name is None or any(name == method.name for method in METHODS):
        return
    if ":" not in name:
        known = listed(dict.fromkeys(method.name for method in METHODS))
        raise CluewiseError(f"there is no method {name!r}. The methods are {known}.")
    try:
        load(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise CluewiseError(f"can't load the method {name}: {error}.") from error


def method_for(kind: str, name: str | None) -> Method:
    if name is not None and ":" in name:
        return Method(kind, name, name, takes=OPTIONS, batch=64)
    offered = [method for method in METHODS if method.kind == kind]
    for method in offered:
        if name in (None, method.name):
            return method
    names = listed((method.name for method in offered), "or")
    raise CluewiseError(f"{name} doesn't solve a {kind} puzzle. Use {names}.")


def method_for_unread(kind: str, name: str | None) -> Method | None:
    """The method, if it is one that takes unread puzzles of that kind."""
    chosen = next((m for m in METHODS if m.kind == kind and name in (None, m.name)), None)
    return chosen if chosen and chosen.takes_unread else None
