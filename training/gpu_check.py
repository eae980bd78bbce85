"""Tries everything that uses a GPU, with only this checkout, torch and numpy, in at most eight minutes.

python -m training.gpu_check [--device cuda]

It trains briefly, checks that the GPU gives the CPU's fixes, and times a course on both.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
import torch

from lenient_core.models.devices import GPUS, DeviceError, gpu_of
from lenient_core.models.network import Shape
from lenient_core.models.runtime import TrainedModel, load
from lenient_core.syntax.lexer import Tokens, lex
from training.noise.seeding import mutants
from training.repair_models import RECIPES, encoded, labelled
from training.trainer import Schedule, export, new_network, train

_ROOT = Path(__file__).parents[1]
_SECONDS_A_COURSE = 150
_FILES_A_STUDENT = 4
_COMMAND = "import sys; from lenient_server.cli import main; sys.exit(main())"
_CPU_AS_GPU = (
    "from lenient_core.models import devices, gpu; g = gpu.Gpu('cpu'); devices._open = lambda _: g; "
)


def _programs() -> Iterator[Tokens]:
    """The checkout's own Java, over and over."""
    return cycle([lex(path.read_text("utf-8")) for path in sorted(_ROOT.glob("benchmarks/**/*.java"))])


def try_training(device: torch.device, steps: int, folder: Path) -> bool:
    """Whether a new FragFix learns there, and numpy then gives its logits."""
    recipe, schedule, shipped = RECIPES["fragfix"], Schedule(steps), load("fragfix").metadata
    windows = labelled(recipe, mutants(_programs(), Random(0), recipe.weights()))
    size = max(steps // 4, 1) * schedule.batch
    examples = encoded(recipe, windows, size, shipped["vocabulary"], shipped["actions"])
    network, first = new_network(Shape(**shipped["shape"]), 0), np.arange(schedule.batch)
    before = examples.loss(network, first, torch.device("cpu")).item()
    began = time.monotonic()
    train(
        network,
        size,
        lambda batch, on: examples.loss(network, batch, on),
        schedule,
        folder / "run.pt",
        device,
    )
    seconds = time.monotonic() - began
    after = examples.loss(network, first, torch.device("cpu")).item()
    export(network, folder / "trained.npz", {})
    ids = examples.ids[first]
    with torch.inference_mode():
        logits = network.to(device)(torch.from_numpy(ids).long().to(device)).cpu().numpy()
    error = np.abs(TrainedModel(folder / "trained.npz")(ids) - logits).max()
    print(f"training: {steps} steps in {seconds:.1f} s; the loss went from {before:.2f} to {after:.2f}")
    print(f"its logits: at most {error:.1e} from numpy's")
    # cuDNN convolves at a lower precision.
    return bool(after < before and error < 0.05)


def write_course(folder: Path, files: int) -> None:
    """One file of each student's has a seeded mistake."""
    programs, seeded = _programs(), mutants(_programs(), Random(1))
    for student, mutant in enumerate(islice(seeded, files // _FILES_A_STUDENT)):
        (home := folder / f"{student:05}").mkdir(parents=True)
        for number, tokens in enumerate([mutant.tokens, *islice(programs, _FILES_A_STUDENT - 1)]):
            (home / f"part-{number}.java").write_text(tokens.source(), "utf-8")


def check_course(folder: Path, device: str, jobs: int, prelude: str = "") -> tuple[dict[str, object], float]:
    """The best fix of each mistake in each broken file, and the seconds that the command took."""
    options = ["--format", "json", "--encoding", "utf-8", "--device", device, "--jobs", str(jobs)]
    paths = [str(_ROOT), str(_ROOT / "server"), os.environ.get("PYTHONPATH")]
    began = time.monotonic()
    done = subprocess.run(
        [sys.executable, "-c", prelude + _COMMAND, "check", *options, "."],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))},
        capture_output=True,
        timeout=_SECONDS_A_COURSE,
    )
    if done.returncode not in (0, 1) or done.stderr:
        raise RuntimeError(f"`check --device {device}` failed:\n{done.stderr.decode()[:2000]}")
    fixes: dict[str, object] = {
        record["path"]: [fix["edits"] for found in record["diagnostics"] for fix in found["fixes"][:1]]
        for record in json.loads(done.stdout)
        if record["diagnostics"]
    }
    return fixes, time.monotonic() - began


def try_course(device: str, files: int, jobs: int, folder: Path) -> bool:
    write_course(folder, files)
    on_cpu, cpu_seconds = check_course(folder, "cpu", jobs)
    if device == "cpu":
        on_gpu, gpu_seconds = check_course(folder, "cuda", jobs, _CPU_AS_GPU)
    else:
        on_gpu, gpu_seconds = check_course(folder, device, jobs)
    differing = sorted(path for path in on_cpu | on_gpu if on_cpu.get(path) != on_gpu.get(path))
    times = f"numpy {cpu_seconds:.1f} s, torch on {device} {gpu_seconds:.1f} s"
    print(f"a course of {files:,} files, with --jobs {jobs}: {times}")
    print(f"fixes: {len(differing)} of {len(on_cpu):,} broken files differ", *differing[:10])
    return bool(on_cpu) and not differing


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("--device", choices=[*GPUS, "cpu"], default="cuda", help="with cpu, torch's CPU stands in for a GPU")
    add("--steps", type=int, default=200, help="of training (default: %(default)s)")
    add("--files", type=int, default=2000, help="in the course (default: %(default)s)")
    options = parser.parse_args(arguments)
    # Each process opens the GPU for itself, and the stand-in exists only in the first.
    jobs = 1 if options.device == "cpu" else min(os.cpu_count() or 1, 8)
    try:
        gpu_of(options.device)
        name = torch.cuda.get_device_name() if options.device == "cuda" else options.device
        print(f"torch {torch.__version__} on {name}")
        with TemporaryDirectory() as folder:
            trains = try_training(torch.device(options.device), options.steps, Path(folder))
            agrees = try_course(options.device, options.files, jobs, Path(folder, "course"))
    except (DeviceError, RuntimeError, subprocess.TimeoutExpired) as error:
        parser.exit(2, f"error: {error}\n")
    print("passed" if trains and agrees else "FAILED")
    return 0 if trains and agrees else 1


if __name__ == "__main__":
    sys.exit(main())
