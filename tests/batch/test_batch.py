"""`batch`: no row is lost or doubled, whatever is wrong with it and whatever is killed."""

import gzip
import importlib
import json
import os
import signal
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path

import pytest

from lenient_core import record
from lenient_server.cli import main
from lenient_server.cli.batch import helpers

ROOT = Path(__file__).parents[2]
QUICK = ["--column", "code", "--fields", "verdict,repaired"]
# Stands in for a crash and a hang in native code, in each helper process that starts. `int held;` notes
# who started its helper, and then keeps the run from ending until the test lets it go.
SABOTAGE = """\
import os, pathlib, time, lenient_core
real, here = lenient_core.record, pathlib.Path(__file__).parent
def record(text, **options):
    if text == "crash":
        os._exit(9)
    if text == "hang":
        time.sleep(60)
    if text == "int held;":
        (here / f"held-by-{os.getppid()}").touch()
        while not (here / "go").exists():
            time.sleep(0.02)
    return real(text, **options)
lenient_core.record = record
"""


@pytest.fixture
def pq(need):
    need(find_spec("pyarrow"), "pyarrow, from the `data` extra")
    return importlib.import_module("pyarrow.parquet")


@pytest.fixture
def run(pq, tmp_path, monkeypatch, capsys):
    """Gives the status, the rows that the folder `out` then holds, and the messages."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, out="out"):
        status = main(["batch", *arguments, "--out", out, "--jobs", "2"])
        parts = sorted(Path(out).glob("*.parquet"))
        return (
            status,
            [row for part in parts for row in pq.read_table(part).to_pylist()],
            capsys.readouterr().err,
        )

    return run


@pytest.fixture
def sabotaged(tmp_path, monkeypatch):
    (site := tmp_path / "site").mkdir()
    (site / "sitecustomize.py").write_text(SABOTAGE)
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, [site, ROOT, ROOT / "server"])))
    yield site
    (site / "go").touch()


def write_rows(texts, name="rows.jsonl"):
    Path(name).write_text(
        "".join(json.dumps({"id": at, "code": text}) + "\n" for at, text in enumerate(texts))
    )


def wait_for(condition):
    deadline = time.monotonic() + 200
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_each_row_keeps_its_columns_and_gets_its_record(run, pq):
    import pyarrow as pa

    texts = ["List<String> pets = load()\nshow(pets);", "SELECT 1 FROM pets;", "", "class A { void f() {"]
    lines = [json.dumps({"id": at, "code": text, "language": "?"}) for at, text in enumerate(texts[:2])]
    Path("a.jsonl.gz").write_bytes(gzip.compress("\r\n".join(lines).encode("utf-8-sig")))
    pq.write_table(pa.table({"id": [2, 3], "code": texts[2:], "language": ["?", "?"]}), "b.parquet")
    status, rows, said = run("a.jsonl.gz", "b.parquet", "--column", "code", "--part-rows", "1")
    assert (status, "`language` is kept as `input_language`" in said) == (0, True)
    assert rows == [
        {"id": at, "code": text, "input_language": "?"} | record(text) for at, text in enumerate(texts)
    ]
    assert len({pq.read_schema(part) for part in Path("out").glob("*.parquet")}) == 1
    assert len(pq.read_table("out")) == 4


def test_a_bad_row_gets_its_error_and_stops_nothing(run):
    lines = [
        rb'{"code": "int a;", "tag": 1, "more": {"n": [1]}, "none": {}}',
        rb'{"code": null, "tag": "two", "more": {"n": [2.5], "m": true}}',
        rb'{"code": "int',
        b"",
        rb'["int a;"]',
        b'{"code": "caf\xe9"}',
        rb'{"code": 7}',
        b'{"code": "int a = %s"}' % (b"(" * 600),
        rb'{"code": "char c = ' + rb"'\ud800';" + b'"}',
    ]
    Path("rows.jsonl").write_bytes(b"\n".join(lines))
    status, rows, said = run("rows.jsonl", *QUICK, "--part-rows", "3")
    assert "The first error: `code` is null or missing" in said
    assert [row["error"] for row in rows] == [
        None,
        "`code` is null or missing",
        "rows.jsonl:3: the line is not JSON: Invalid control character at",
        "rows.jsonl:5: the line is not a JSON object",
        "rows.jsonl:6: the line is not UTF-8",
        "`code` is not a string",
        "the code is nested more than 500 levels deep",
        None,
    ]
    assert (status, rows[0]["verdict"], rows[-1]["verdict"]) == (0, "ok", "ok")
    assert [(row["tag"], row["more"], row["none"]) for row in rows[:2]] == [
        ("1", {"n": [1.0], "m": None}, "{}"),
        ("two", {"n": [2.5], "m": True}, None),
    ]


def test_a_crash_or_a_hang_costs_one_row(run, sabotaged):
    write_rows(["int a;", "crash", "int b;"])
    assert [row["error"] for row in run("rows.jsonl", *QUICK)[1]] == [
        None,
        "its worker died, perhaps out of memory",
        None,
    ]
    write_rows(["hang"])
    assert run("rows.jsonl", *QUICK, "--timeout", "1", out="late")[1][0]["error"] == "it took more than 1 s"


def test_after_a_kill_only_what_is_missing_is_done(run, sabotaged, checkout_command):
    texts = ["int held;" if number == 75 else f"int n{number};" for number in range(150)]
    write_rows(texts)
    arguments = ["rows.jsonl", *QUICK, "--part-rows", "10"]
    with subprocess.Popen([*checkout_command, "batch", *arguments, "--out", "out", "--jobs", "1"]) as process:
        wait_for(lambda: len(list(Path("out").glob("*.parquet"))) == 7)
        process.kill()
    (sabotaged / "go").touch()
    before = {part: part.stat().st_mtime_ns for part in Path("out").glob("*.parquet")}
    assert len(before) == 7
    status, rows, said = run(*arguments)
    assert (status, [row["repaired"] for row in rows]) == (0, texts)
    assert "70 were there" in said
    assert all(part.stat().st_mtime_ns == stamp for part, stamp in before.items())
    assert "(--compile changed)" in run(*arguments, "--compile")[2]
    write_rows([*texts[:-1], "int other;"])
    status, _, said = run(*arguments)
    assert (status, "(the input changed)" in said) == (2, True)


@pytest.mark.parametrize(
    ("content", "arguments", "reason"),
    [
        (b'{"text": ""}', [], "no column `code`; it has text"),
        (b"id,code\n1,int a;", [], "neither Parquet nor JSON Lines"),
        (gzip.compress(b'{"code": ""}', mtime=0)[:-9], [], "rows.jsonl: Compressed file ended"),
        (b"PAR1 cut off", [], "rows.jsonl: "),
        (b'{"code": ""}', ["--fields", "imports, verdikt"], "not 'verdikt'"),
        (b'{"code": ["int a;"]}', [], "`code` holds list<item: string>, where each row needs one text"),
        (b'{"code": 7}', [], "`code` holds int64"),
    ],
)
def test_a_bad_input_is_refused_before_any_work(run, content, arguments, reason):
    Path("rows.jsonl").write_bytes(content)
    status, _, said = run("rows.jsonl", "--column", "code", *arguments)
    assert (status, reason in said, Path("out").exists()) == (2, True, False)


@pytest.mark.parametrize(("module", "extra"), [("pyarrow", "data"), ("distributed", "cluster")])
def test_a_missing_extra_is_named(module, extra, run, monkeypatch):
    write_rows([""])
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(sys.modules, "lenient_server.cli.batch.data_set", raising=False)
    status, _, said = run("rows.jsonl", *QUICK, "--scheduler", "tcp://127.0.0.1:1")
    assert (status, f"lenient-java[{extra}]" in said) == (2, True)


def test_each_line_on_standard_input_is_answered_before_the_next(command):
    line = [*command, "batch", "-", *QUICK]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def ask(question):
            print(question, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        assert ask('{"id": 7, "code": "int a;"}') == {
            "id": 7,
            "code": "int a;",
            "verdict": "ok",
            "repaired": "int a;",
            "error": None,
        }
        assert ask("oops")["error"].startswith("the line is not JSON")
    assert process.returncode == 0


def test_a_device_that_is_not_there_ends_the_run():
    absent = "cuda" if sys.platform == "darwin" else "mps"
    with pytest.raises(helpers.InputError, match=f"cannot use the device {absent}"):
        helpers.records_of(["int a;"], helpers.Order({}, absent, 200))


def test_a_cluster_gives_the_same_rows_though_a_worker_is_killed(
    run, sabotaged, need, checkout_command, pq, tmp_path
):
    need(find_spec("distributed"), "distributed, from the `cluster` extra")
    from distributed import Client, LocalCluster

    write_rows(
        [f"int n{number};" for number in range(299)] + ["int held;", "crash", "int a = 1\nint b;", None]
    )
    arguments = ["rows.jsonl", *QUICK, "--part-rows", "25"]
    place = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "worker_dashboard_address": "127.0.0.1:0",
    }
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, local_directory=tmp_path, **place) as cluster,
        Client(cluster) as client,
    ):
        workers = client.run(os.getpid).values()
        line = [
            *checkout_command,
            "batch",
            *arguments,
            "--out",
            "far",
            "--scheduler",
            cluster.scheduler_address,
        ]
        with subprocess.Popen(line) as process:
            wait_for(lambda: any(sabotaged.glob("held-by-*")) or process.poll() is not None)
            [busy] = (worker for worker in workers if (sabotaged / f"held-by-{worker}").exists())
            os.kill(busy, signal.SIGTERM if sys.platform == "win32" else signal.SIGKILL)
            (sabotaged / "go").touch()
        client.wait_for_workers(2)
    assert process.returncode == 0
    status, rows, _ = run(*arguments)
    assert (status, len(rows), pq.read_table("far").to_pylist()) == (0, 303, rows)
