"""Work in batches, and the one parallel map."""

import itertools
import multiprocessing
import os
import signal
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from typing import TypeVar

from cluewise.core.errors import CluewiseError
from cluewise.core.lazy import extras

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

_QUEUED_PER_JOB = 4


def batched(tasks: Iterable[Task], size: int) -> Iterator[list[Task]]:
    remaining = iter(tasks)
    while batch := list(itertools.islice(remaining, size)):
        yield batch


def by_group(
    tasks: Sequence[Task],
    key: Callable[[Task], Hashable],
    work: Callable[[list[Task]], Sequence[Outcome]],
    size: int | None = None,
) -> list[Outcome]:
    """Run `work` on batches that are alike in `key`, and put what it gives back in order."""
    alike: defaultdict[Hashable, list[int]] = defaultdict(list)
    for index, task in enumerate(tasks):
        alike[key(task)].append(index)
    done: dict[int, Outcome] = {}
    for indices in alike.values():
        for batch in batched(indices, size or len(indices)):
            done.update(zip(batch, work([tasks[index] for index in batch]), strict=True))
    return [done[index] for index in range(len(tasks))]


def ordered_map(
    work: Callable[[Task], Outcome], tasks: Iterable[Task], jobs: int = 1, ray: str | None = None
) -> Iterator[Outcome]:
    """`map` over `jobs` processes or the cluster at `ray`, in order, a few tasks ahead."""
    if jobs < 1:
        raise CluewiseError(f"jobs must be at least 1, not {jobs}.")
    if ray is not None:
        if jobs > 1:
            raise CluewiseError("--ray uses every CPU of the cluster. Leave out --jobs.")
        with extras():
            from cluewise.core.cluster import on_cluster
        return on_cluster(work, tasks, ray, _QUEUED_PER_JOB)
    return map(work, tasks) if jobs == 1 else _in_processes(work, tasks, jobs)


@contextmanager
def meanwhile(work: Callable[[], object]) -> Iterator[None]:
    """Runs `work` in another process, and waits for it at the end of the block.

    It is for filling a cache ahead of time: whoever needs the cache next reports any fault.
    """
    process = multiprocessing.get_context("spawn").Process(target=_quietly, args=[work])
    process.start()
    try:
        yield
        process.join()
    finally:
        process.kill()


def _quietly(work: Callable[[], object]) -> None:
    _start_worker()
    with suppress(CluewiseError):
        work()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Each worker's torch would otherwise start a thread for every core.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A killed parent can't dismiss its workers, which would wait for tasks for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _in_processes(
    work: Callable[[Task], Outcome], tasks: Iterable[Task], jobs: int
) -> Iterator[Outcome]:
    # Forking a process that has run torch's or BLAS's threads can deadlock.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(jobs, context, _start_worker)
    queued: deque[Future[Outcome]] = deque()
    try:
        for task in tasks:
            queued.append(pool.submit(work, task))
            if len(queued) >= jobs * _QUEUED_PER_JOB:
                yield queued.popleft().result()
        while queued:
            yield queued.popleft().result()
    except BrokenProcessPool as error:
        raise CluewiseError(
            "a worker process died. It may have run out of memory; a script that sets `jobs` "
            'must start its work under `if __name__ == "__main__":`.'
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)
