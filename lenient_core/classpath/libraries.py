"""The libraries that a project's build file declares, which steer the guesses even without their jars."""

from typing import NamedTuple

from lenient_core.classpath.builds.description import Dependency, version_order
from lenient_core.classpath.signatures import ClassInfo

# Under these groups, one artifact says nothing of the others.
_UMBRELLAS = ("org.apache.commons", "com.google", "org.apache")
# The first version of each group that is for `jakarta`. The `jakarta` groups too began with `javax` classes.
_JAKARTA_SINCE = {
    "org.springframework.boot": 3,
    "org.springframework": 6,
    "jakarta.platform": 9,
    "jakarta.servlet": 5,
    "jakarta.persistence": 3,
    "jakarta.ws.rs": 3,
    "jakarta.validation": 3,
    "org.hibernate": 6,
    "jakarta.xml.bind": 3,
    "jakarta.annotation": 2,
    "jakarta.inject": 2,
}


class Libraries(NamedTuple):
    declared: tuple[Dependency, ...] = ()

    def declares(self, info: ClassInfo) -> bool:
        """Whether the build file names this class's library, or another part of the same product."""
        group = info.library.partition(":")[0]
        return any(
            each.library == info.library
            or (each.group not in _UMBRELLAS and (each.group == group or _is_under(info, each.group)))
            for each in self.declared
        )

    @property
    def namespace(self) -> str | None:
        """`javax` or `jakarta`, if the build file tells which of them has its Java EE classes."""
        for group, since in _JAKARTA_SINCE.items():
            for each in self.declared:
                if each.group == group and (numbers := version_order(each.version)):
                    return "jakarta" if numbers[0] >= since else "javax"
        firsts = {each.group.partition(".")[0] for each in self.declared}
        return next((name for name in ("jakarta", "javax") if name in firsts), None)


def _is_under(info: ClassInfo, group: str) -> bool:
    """Without a coordinate there is only the package, which most libraries name after their group."""
    return not info.library and info.name.startswith(f"{group}.")
