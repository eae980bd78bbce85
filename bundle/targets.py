"""The platforms, and what each of the package clients calls them."""

import platform
from dataclasses import dataclass

PYTHON = "3.13"


@dataclass(frozen=True)
class Target:
    name: str  # As VS Code has it.
    conda: str
    wheel: str  # The oldest system that is served.

    @property
    def system(self) -> str:
        return self.name.partition("-")[0]

    @property
    def is_windows(self) -> bool:
        return self.system == "win32"


TARGETS = {
    target.name: target
    for target in (
        Target("linux-x64", "linux-64", "manylinux_2_28_x86_64"),
        Target("linux-arm64", "linux-aarch64", "manylinux_2_28_aarch64"),
        Target("darwin-x64", "osx-64", "macosx_11_0_x86_64"),
        Target("darwin-arm64", "osx-arm64", "macosx_11_0_arm64"),
        Target("win32-x64", "win-64", "win_amd64"),
    )
}


def host_name() -> str:
    """The name of this machine's platform, which may be none of the targets."""
    system, machine = platform.system().lower(), platform.machine().lower()
    machines = {"x86_64": "x64", "amd64": "x64", "aarch64": "arm64"}
    return f"{system.replace('windows', 'win32')}-{machines.get(machine, machine)}"
