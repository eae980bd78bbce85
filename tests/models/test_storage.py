"""Models' files: each precision, the earlier format, and files that cannot be used."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from lenient_core import analyze
from lenient_core.models import runtime, storage

ROOT = Path(__file__).parents[2]
# An untrained LexFix of width 8, as version 0.1.0's trainer wrote it, and what ONNX Runtime made of it.
FORMAT_1 = Path(__file__).with_name("format1")
IDS = np.array([[[5, 9], [7, 0], [135, 2]]])
LOGITS = [[[0.2186, 0.2535, -0.2677], [-1.2925, 0.4214, -0.017], [-0.6812, 0.9797, 0.3954]]]


def test_a_model_of_format_1_gives_the_logits_that_it_gave():
    np.testing.assert_allclose(runtime.load("lexfix", FORMAT_1)(IDS), LOGITS, atol=1e-4)


def test_format_1_needs_no_other_package():
    script = (
        "import sys; sys.modules.update(onnx=None, onnxruntime=None, torch=None, google=None)\n"
        f"from lenient_core.models.runtime import load; print(load('lexfix', {str(FORMAT_1)!r}).path.name)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "lexfix.onnx\n"


def test_a_retrained_model_outranks_the_old_one_beside_it(tmp_path):
    shutil.copy(FORMAT_1 / "lexfix.onnx", tmp_path)
    storage.write(tmp_path / "lexfix.npz", *storage.read(tmp_path / "lexfix.onnx"))
    model = runtime.load("lexfix", tmp_path)
    assert (model.path.name, model.metadata["format"]) == ("lexfix.npz", 2)
    np.testing.assert_allclose(model(IDS), LOGITS, atol=1e-4)


@pytest.mark.parametrize(("precision", "share", "error"), [("float16", 0.55, 0.001), ("int8", 0.33, 0.02)])
def test_a_lower_precision_is_smaller_and_close(precision, share, error, tmp_path):
    parameters, metadata = storage.read(runtime.load("fragfix").path)
    whole, small = tmp_path / "whole.npz", tmp_path / "small.npz"
    storage.write(whole, parameters, metadata)
    storage.write(small, parameters, metadata, precision)
    assert small.stat().st_size < share * whole.stat().st_size
    ids = np.random.default_rng(0).integers(0, metadata["shape"]["features"], (2, 30, 4))
    expected = runtime.TrainedModel(whole)(ids)
    assert np.abs(runtime.TrainedModel(small)(ids) - expected).mean() < error * np.abs(expected).mean()


def changed(path, **arrays):
    with np.load(storage.find(runtime.SHIPPED, "fragfix")) as archive:
        np.savez(path, **{name: a for name, a in (dict(archive) | arrays).items() if a is not None})


def header(**metadata):
    return np.frombuffer(json.dumps(metadata).encode(), np.uint8)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.write_bytes(b""), "is damaged"),
        (lambda path: path.write_bytes(runtime.load("fragfix").path.read_bytes()[:9000]), "is damaged"),
        (lambda path: path.with_suffix(".onnx").write_bytes(b"not a model"), "is damaged"),
        (lambda path: path.mkdir(), "cannot read"),
        (lambda path: changed(path, metadata=header(format=3)), "has format 3"),
        (lambda path: changed(path, metadata=np.array([{}], object)), "is damaged"),
        (lambda path: changed(path, **{"head.1.bias": None}), "is damaged"),
        (lambda path: changed(path, **{"neighbours.bias": np.float32([np.nan])}), "not numbers"),
        (lambda path: shutil.copy(FORMAT_1 / "lexfix.onnx", path.with_suffix(".onnx")), "no 'vocabulary'"),
    ],
)
def test_a_model_that_cannot_be_used_is_named_and_the_error_is_still_found(spoil, reason, tmp_path):
    spoil(tmp_path / "fragfix.npz")
    analysis = analyze("class A { int x = 1 }", name="A.java", models=tmp_path)
    assert [found.severity for found in analysis.diagnostics] == ["error"]
    (notice,) = analysis.notices
    assert "fragfix" in notice
    assert reason in notice


def test_the_command_keeps_blas_to_one_thread_and_the_library_leaves_it_alone():
    script = (
        "import os, sys; sys.path.append('server'); os.environ['OPENBLAS_NUM_THREADS'] = '2'\n"
        "import lenient_core; lenient_core.analyze('class A { int x }')\n"
        "assert os.environ['OPENBLAS_NUM_THREADS'] == '2'\n"
        "from lenient_server.cli import main; main(['explain', 'syntax'])\n"
        "assert os.environ['OPENBLAS_NUM_THREADS'] == '1'"
    )
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True, capture_output=True)
