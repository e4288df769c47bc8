import itertools

import numpy as np
import pytest

from cluewise import CluewiseError
from cluewise.core.files import replacing
from cluewise.core.lazy import extras
from cluewise.core.parallel import meanwhile, ordered_map
from cluewise.core.tally import Tally


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "kept.txt"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


def test_the_parallel_map_keeps_order_and_reads_only_a_little_ahead():
    tasks = itertools.count()
    assert list(itertools.islice(ordered_map(str, tasks, jobs=2), 20)) == list(map(str, range(20)))
    assert next(tasks) < 40


def test_a_missing_extra_gives_the_command_that_installs_it():
    with pytest.raises(CluewiseError, match=r"pip install .*\[neural\]"), extras():
        raise ModuleNotFoundError(name="torch")


def test_the_interval_for_whole_puzzles_is_wilsons():
    tally = Tally()
    for right in [1] * 81 + [0] * 19:
        tally.add(right)
    assert tally.interval == pytest.approx((0.7222, 0.8749), abs=1e-4)


def test_the_interval_for_cells_holds_though_a_puzzles_cells_err_together():
    rng, covered = np.random.default_rng(0), 0
    for _ in range(300):
        tally = Tally()
        for spoilt in rng.random(100) < 0.3:
            tally.add(25 if spoilt else 50, 50)
        covered += tally.interval[0] <= 0.85 <= tally.interval[1]
    assert 0.91 <= covered / 300 <= 0.99


def test_work_done_meanwhile_is_finished_when_the_block_ends(tmp_path):
    with meanwhile((tmp_path / "done").touch):
        pass
    assert (tmp_path / "done").exists()
