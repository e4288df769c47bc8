import multiprocessing
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import time
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from cluewise import CluewiseError
from cluewise.crossword import archive, indexing
from cluewise.crossword.shelves import load_shelves

PAIRS = {("OTTER", "River swimmer, sleek"), ("ICECREAM", '"Cold" treat'), ("ELM", "Shade tree")}


def clues():
    with archive.opened() as kept:
        return sorted((answer, clue) for _, answer, clue, _, _ in kept.clues_by_length())


def shelved():
    with archive.opened() as kept:
        return load_shelves(kept)[3].answers.tolist()


def words():
    with archive.opened() as kept:
        return dict(kept.word_scores())


@pytest.mark.parametrize(
    "text",
    [
        'clue,answer\n"River swimmer, sleek",otter\n"""Cold"" treat",Ice cream\nShade tree,ELM\n',
        "pubid\tyear\tanswer\tclue\nabc\t1999\tOTTER\tRiver swimmer, sleek\n"
        'abc\t1999\tICECREAM\t"Cold" treat\nabc\t2001\tELM\tShade tree\n',
        "\ufeffMy clues;\r\n;\r\nAnswer;Clue\r\nOTTER;River swimmer, sleek (5)\r\n"
        'ICE CREAM;"""Cold"" treat (3,5)"\r\n;\r\nELM;Shade tree\r\n',
        'River swimmer, sleek\tOTTER\n"Cold" treat\tICECREAM\nShade tree\tELM',
        'OTTER,River swimmer, sleek\nICECREAM,"""Cold"" treat"\nELM,Shade tree\n',
    ],
    ids=["csv", "xd", "spreadsheet", "no header", "unquoted comma"],
)
def test_clue_lists_as_people_save_them(run, save, text):
    assert run("index", save("list.txt", text)).exit_code == 0
    assert set(clues()) == PAIRS


def test_a_word_list_keeps_each_words_best_score(run, save):
    run("index", save("a.dict", "OTTER;50\nice cream;60\nELM;25\n"))
    run("index", save("b.dict", "OTTER;40\nELM;55\n"))
    assert words() == {"OTTER": 50, "ICECREAM": 60, "ELM": 55}


def test_rows_left_out_are_counted_and_placed(run, save):
    done = run("index", save("a.csv", "answer,clue\nELM,Shade tree\nR2D2,Droid\nOAK\nASH,\n"))
    assert "left out 3 rows" in done.stderr
    assert "line 3" in done.stderr
    assert clues() == [("ELM", "Shade tree")]


def test_a_copy_under_another_name_adds_nothing(run, save, mini, tmp_path):
    first = save("one.ipuz", mini)
    assert "Added 10 clues" in run("index", first).stdout
    with zipfile.ZipFile(tmp_path / "more.zip", "w") as packed:
        packed.write(first, "inner/two.json")
    assert "Added 0 clues" in run("index", tmp_path / "more.zip", first).stdout
    assert len(clues()) == 10


def test_broken_files_are_named_and_skipped_whole(run, save, mini, tmp_path):
    paths = [
        save("good.ipuz", mini),
        save("keyless.ipuz", mini | {"solution": None}),
        save("cut.csv", 'answer,clue\nELM,Shade tree\nOAK,"Acorn'),
        save("notes.txt", "Buy more pencils, and an eraser."),
    ]
    done = run("index", *paths)
    assert done.exit_code == 1
    assert [line.partition(": skipped")[0] for line in done.stderr.splitlines()] == [
        str(path) for path in paths[1:]
    ]
    assert len(clues()) == 10


def test_awkward_text_is_stored_as_text(run, save, mini):
    clue = "'); DROP TABLE clues; --"
    mini["clues"]["Down"][0][1], mini["clues"]["Down"][1][1] = clue, "Half \ud800 a pair"
    run("index", save("a.ipuz", mini))
    assert {("SALAD", clue), ("ICING", "Half ? a pair")} <= set(clues())


def test_a_newer_archive_is_refused(run, save, mini):
    path = save("a.ipuz", mini)
    run("index", path)
    with closing(sqlite3.connect(archive.archive_path())) as connection:
        connection.execute("PRAGMA user_version = 99")
    for command in ("index", "solve"):
        with pytest.raises(CluewiseError, match="has format 99"):
            run(command, path)


def test_a_damaged_archive_is_named(run, save, mini, home):
    home.mkdir()
    archive.archive_path().write_text("This is not a database. " * 100)
    with pytest.raises(CluewiseError, match=r"archive\.sqlite is damaged"):
        run("index", save("a.ipuz", mini))


def test_a_stale_or_damaged_cache_is_built_again(run, save, home):
    cache = home / "cache" / "archive.arrays"
    run("index", save("a.csv", "answer,clue\nELM,Shade tree\n"))
    old = cache.read_bytes()
    run("index", save("b.csv", "answer,clue\nOAK,Acorn tree\n"))
    for content in (old, old[:100], b""):
        cache.unlink()
        cache.write_bytes(content)
        assert shelved() == [b"ELM", b"OAK"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_a_kill_while_reading_adds_nothing(run, save, mini, tmp_path):
    run("index", save("old.csv", "answer,clue\nELM,Shade tree\n"))
    os.mkfifo(pipe := tmp_path / "slow.csv")
    command = [sys.executable, "-m", "cluewise", "index", save("new.ipuz", mini), pipe]
    # The pipe opens only once the command has finished with the file before it.
    with subprocess.Popen(command) as process, pipe.open("w"):
        process.kill()
        process.wait()
    assert clues() == [("ELM", "Shade tree")]


KILLED_AT_COMMIT = """
import os, signal
from cluewise.crossword import archive, indexing
archive.secrets.token_hex = lambda _: os.kill(os.getpid(), signal.SIGTERM)
with archive.adding() as batch:
    batch.add("big", (archive.ClueRow("OAK", f"Tree {n} " * 20) for n in range(20_000)), ())
    batch.commit()
"""


def test_a_kill_while_writing_leaves_the_old_archive(run, save):
    run("index", save("old.csv", "answer,clue\nELM,Shade tree\n"))
    size = archive.archive_path().stat().st_size
    assert subprocess.run([sys.executable, "-c", KILLED_AT_COMMIT]).returncode != 0
    assert archive.archive_path().stat().st_size > size  # so the kill came in mid-write
    assert clues() == [("ELM", "Shade tree")]


def index(path):
    """As a child process does it."""
    try:
        indexing.index(indexing.documents_at([path]), print)
    except CluewiseError:
        sys.exit(2)


def started(path):
    process = multiprocessing.get_context("fork").Process(target=index, args=[path])
    process.start()
    return process


def ended(process):
    process.join()
    return process.exitcode


@pytest.fixture
def trees(run, save):
    """Lists of 4,000 clues for one answer, for an archive that holds one other clue."""
    run("index", save("old.csv", "answer,clue\nELM,Shade tree\n"))
    return [
        save(answer, "answer,clue\n" + "".join(f"{answer},Tree {n}\n" for n in range(4000)))
        for answer in ("ASH", "OAK")
    ]


def test_kills_at_random_moments_leave_all_of_a_run_or_none(trees, home, tmp_path):
    before = shutil.copytree(home, tmp_path / "before")
    begun = time.monotonic()
    assert ended(started(trees[0])) == 0
    seconds, whole, moments = time.monotonic() - begun, clues(), random.Random(0)
    for _ in range(10):
        shutil.rmtree(home)
        shutil.copytree(before, home)
        process = started(trees[0])
        time.sleep(moments.random() * seconds)
        process.kill()
        assert ended(process) in (0, -9)
        assert (clues(), shelved()) in (([whole[-1]], [b"ELM"]), (whole, [b"ASH", b"ELM"]))
    index(trees[0])
    assert (clues(), shelved()) == (whole, [b"ASH", b"ELM"])


@pytest.mark.parametrize(("room", "held"), [(50_000, 1), (250_000, 4001)], ids=["rows", "cache"])
def test_a_full_disk_is_an_error_that_loses_nothing(trees, room, held, disk_full_at):
    with disk_full_at(room):
        process = started(trees[0])  # which inherits the limit
    assert ended(process) == 2
    assert len(clues()) == held
    index(trees[0])
    assert (len(clues()), shelved()) == (4001, [b"ASH", b"ELM"])


def test_commands_share_a_home(trees):
    processes = [started(path) for path in (*trees, trees[0])]
    while any(process.is_alive() for process in processes):
        assert b"ELM" in shelved()
        time.sleep(0.05)
    assert list(map(ended, processes)) == [0, 0, 0]
    assert (len(clues()), shelved()) == (8001, [b"ASH", b"ELM", b"OAK"])


def test_an_archive_of_the_first_format_opens_and_grows(run, save, home, examples):
    home.mkdir()
    shutil.copy(Path(__file__).parents[1] / "stored" / "1" / "archive.sqlite", home)
    assert {("ALIAS", "Assumed name"), ("ELM", "Shade tree")} < set(clues())
    assert words() == {"OTTER": 60}
    done = run("index", examples / "mini.ipuz", save("a.csv", "answer,clue\nOAK,Acorn tree\n"))
    assert "Added 1 clue " in done.stdout
    assert shelved() == [b"ELM", b"OAK"]
