"""What all tests share: `need` for tools that a machine may lack, and the command under test."""

import importlib.util
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).parent.parent
# These take longest, so they start first, and no process is left alone with one at the end.
_SLOW_FOLDERS = ("editors", "platforms", "training")
# Tests run side by side, so the threads of numpy and torch would only be in each other's way.
os.environ["OMP_NUM_THREADS"] = "1"

# The same examples in every run, and no failure because the machine is busy.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.parent.name not in _SLOW_FOLDERS)


@pytest.fixture(scope="session", autouse=True)
def own_cache_folder(tmp_path_factory):
    """So that a definition in a library writes nothing to the user's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def need():
    """`need(present, "a JDK 25")` skips the test if not `present`, or fails it in a full run."""

    def check(present, what):
        if not present:
            if os.environ.get("LENIENT_JAVA_FULL_TESTS") == "1":
                pytest.fail(f"needs {what}, and LENIENT_JAVA_FULL_TESTS=1 allows no skipping", pytrace=False)
            pytest.skip(f"needs {what}")
        return present

    return check


@pytest.fixture(scope="session")
def jdk25(need):
    """The home folder of a JDK 25, with `bin/java` and `lib/src.zip`."""
    home = os.environ.get("JDK25_HOME")
    need(home and Path(home, "bin", "java").exists(), "a JDK 25 in JDK25_HOME")
    return Path(home)


@pytest.fixture(scope="session")
def torch(need):
    need(importlib.util.find_spec("torch"), "torch, from the `train` extra")
    return importlib.import_module("torch")


@pytest.fixture(scope="session")
def checkout_command():
    """Starts this checkout with this Python, which has the extras."""
    paths = [str(ROOT), str(ROOT / "server")]
    start = f"import sys; sys.path[:0] = {paths!r}; from lenient_server.cli import main; sys.exit(main())"
    return [sys.executable, "-c", start]


@pytest.fixture(scope="session")
def command(checkout_command):
    """What starts the product: $LENIENT_JAVA_UNDER_TEST, such as an installed wheel, or this checkout."""
    return shlex.split(os.environ.get("LENIENT_JAVA_UNDER_TEST", "")) or checkout_command


@pytest.fixture
def ctrl_c():
    """Switches it on, since a shell starts background jobs with it off."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def cli(command, tmp_path):
    """`cli("check", "A.java")` runs in `tmp_path`. The output is text, unless `stdin` is bytes."""

    def run(*arguments, stdin="", **options):
        encoding = None if isinstance(stdin, bytes) else "utf-8"
        line = [*command, *map(str, arguments)]
        return subprocess.run(
            line, input=stdin, capture_output=True, encoding=encoding, cwd=tmp_path, timeout=300, **options
        )

    return run
