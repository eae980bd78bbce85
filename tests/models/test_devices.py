"""torch gives the fixes that numpy gives. Its CPU stands in for a GPU, so this runs anywhere."""

import json
import os
import random
import subprocess
import sys
import threading
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from lenient_core import analyze, record
from lenient_core.models import batching, devices, dispatch, runtime
from lenient_core.syntax.lexer import lex
from lenient_server.cli import main

ROOT = Path(__file__).parents[2]
VALID = """\
public class Cart {
    private int[] prices = {3, 5, 8};

    int total(String code) {
        int sum = 0;
        for (int price : prices) {
            if (price > 4 && code.startsWith("A")) {
                sum += Math.min(price, 7);
            }
        }
        return sum;
    }
}
"""


def broken_texts(count):
    tokens = lex(VALID)
    places = [at for at, kind in enumerate(tokens.kinds) if kind in (";", ")", "}", "{", ",")]
    return [tokens.source(0, at) + tokens.source(at + 1) for at in random.Random(0).sample(places, count)]


@pytest.fixture
def batches(torch, monkeypatch):
    """Makes `cuda` torch's CPU, and gives the number of inputs in each pass through it."""
    from lenient_core.models.gpu import Gpu

    sizes = []

    class Watched(Gpu):
        def run(self, model, inputs):
            sizes.append(len(inputs))
            return super().run(model, inputs)

    gpu = Watched("cpu")
    monkeypatch.setattr(devices, "_open", lambda device: gpu if device == "cuda" else "there is none")
    monkeypatch.setattr(dispatch, "elements_run", 0)
    return sizes


@pytest.mark.parametrize("name", sorted(path.stem for path in runtime.SHIPPED.iterdir()))
def test_padded_batches_give_each_models_logits(batches, name):
    model, rng = runtime.load(name), np.random.default_rng(0)
    features = model.metadata["shape"]["features"]
    inputs = [rng.integers(1, features, (rows, length, 4)) for rows, length in ((1, 3), (2, 40), (1, 17))]
    for ids, logits in zip(inputs, devices.gpu_of("cuda").run(model, inputs), strict=True):
        np.testing.assert_allclose(logits, model(ids), atol=1e-3)


def test_analyze_gives_the_same_fixes(batches):
    for text in broken_texts(4):
        on_cpu, passes = analyze(text, name="Cart.java", device="cpu"), len(batches)
        on_gpu = analyze(text, name="Cart.java", device="cuda")
        assert len(batches) > passes
        assert on_cpu.diagnostics
        assert [[fix.edits for fix in found.fixes] for found in on_gpu.diagnostics] == [
            [fix.edits for fix in found.fixes] for found in on_cpu.diagnostics
        ]


def test_a_folder_is_batched_and_gets_the_same_fixes(batches, tmp_path, capsys):
    for number, text in enumerate([VALID, *broken_texts(10)]):
        (tmp_path / str(number)).mkdir()
        (tmp_path / str(number) / "Cart.java").write_text(text)

    def check(device, confidence):
        assert main(["check", "--format", "json", "--jobs", "1", "--device", device, str(tmp_path)]) == 1
        return json.loads(capsys.readouterr().out, parse_float=confidence)

    on_cpu = check("cpu", float)
    assert not batches
    assert check("cuda", lambda number: pytest.approx(float(number), abs=0.002)) == on_cpu
    assert max(batches) > 1


def test_records_share_batches_and_all_passes_run_on_one_thread(batches, monkeypatch):
    from lenient_core.models.network import Tagger

    threads, forward = set(), Tagger.forward
    monkeypatch.setattr(
        Tagger, "forward", lambda *given: threads.add(threading.get_ident()) or forward(*given)
    )
    texts, work = broken_texts(4), partial(record, fields=["repaired"])
    assert list(devices.batched_map(work, texts, "cuda")) == list(map(work, texts))
    assert (max(batches) > 1, len(threads)) == (True, 1)


def test_auto_moves_only_after_enough_work(batches, monkeypatch):
    texts = broken_texts(2)
    before = [analysis.repaired for analysis in devices.batched_map(analyze, texts, "auto")]
    assert not batches
    monkeypatch.setattr(devices, "_WORTH_A_GPU", dispatch.elements_run)
    assert [analysis.repaired for analysis in devices.batched_map(analyze, texts, "auto")] == before
    assert batches


def test_auto_falls_back_to_the_cpu_when_the_gpu_fails(batches, torch, monkeypatch, caplog):
    def full(*_):
        raise torch.OutOfMemoryError("CUDA out of memory")

    texts = broken_texts(3)
    expected = [analyze(text).repaired for text in texts]
    monkeypatch.setattr("lenient_core.models.network.Tagger.forward", full)
    monkeypatch.setattr(devices, "_WORTH_A_GPU", 0)
    monkeypatch.setattr(devices, "_auto_has_failed", False)
    for _ in range(2):
        assert [analysis.repaired for analysis in devices.batched_map(analyze, texts, "auto")] == expected
    assert len(batches) == caplog.text.count("out of memory; the CPU is used instead") == 1
    with pytest.raises(devices.DeviceError, match="out of memory"):
        devices.batched_map(analyze, texts, "cuda")


def test_the_gpu_check_passes_on_torchs_cpu_with_no_other_package(torch, tmp_path):
    for name in (
        "attrs",
        "chardet",
        "javalang",
        "lsprotocol",
        "pathspec",
        "pygls",
        "wcwidth",
        "markdown_it",
    ):
        (tmp_path / f"{name}.py").write_text("raise ModuleNotFoundError(name=__name__)")
    line = [sys.executable, "-m", "training.gpu_check", "--device", "cpu", "--steps", "6", "--files", "24"]
    hidden = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(line, cwd=ROOT, env=hidden, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "fixes: 0 of " in done.stdout


def test_a_thread_behind_a_lock_does_not_hold_up_the_batch():
    model, lock = runtime.load("fragfix"), threading.Lock()

    def work(number):
        with lock:
            return model(number)

    assert batching.side_by_side(work, [1, 2], lambda _, inputs: [-each for each in inputs]) == [-1, -2]


def test_a_failed_batch_reaches_each_caller():
    def fail(model, inputs):
        raise devices.DeviceError("out of memory")

    with pytest.raises(devices.DeviceError, match="out of memory"):
        batching.side_by_side(runtime.load("fragfix"), [1, 2, 3], fail)


@pytest.fixture
def absent(torch):
    return "cuda" if torch.mps.is_available() else "mps"


def test_a_device_that_is_not_there_is_refused(absent, capsys):
    assert main(["fix", "--diff", "--device", absent, str(ROOT / "examples")]) == 2
    assert f"cannot use the device {absent}: torch" in capsys.readouterr().err
    with pytest.raises(ValueError, match="finds none on this machine"):
        analyze(VALID, device=absent)
    with pytest.raises(ValueError, match="must be one of auto, cpu, cuda, mps"):
        analyze(VALID, device="gpu")


def test_without_torch_auto_works_and_a_gpu_names_the_extra():
    script = (
        "import sys; from lenient_core import analyze\n"
        "assert analyze('class A { int x }').diagnostics and 'torch' not in sys.modules\n"
        "sys.modules['torch'] = None; analyze('', device='cuda')"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.stderr.endswith("it needs torch, which lenient-java's `gpu` extra installs\n")
