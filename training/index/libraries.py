"""APIs that no package registry has in a current version, read from their own source code."""

import re
from collections.abc import Iterator

from lenient_core.classpath.index import Index
from lenient_core.classpath.signatures import ClassInfo
from lenient_core.types.outline import outline
from training.sources import Source

_MAIN = r"(?:.*/)?(?P<artifact>{})/src/main/java/(?P<name>.*)\.java"
# For each repository: its Maven coordinate, and the paths of its API.
REPOSITORIES = {
    "spring-projects/spring-framework": ("org.springframework:{}", _MAIN.format("spring-[^/]+")),
    "spring-projects/spring-boot": ("org.springframework.boot:{}", _MAIN.format("spring-boot[^/]*")),
    "spring-projects/spring-security": (
        "org.springframework.security:spring-security-{}",
        _MAIN.format("[^/]+"),
    ),
    "spring-projects/spring-data-jpa": ("org.springframework.data:{}", _MAIN.format("spring-data-jpa")),
    "spring-projects/spring-data-commons": (
        "org.springframework.data:spring-data-commons",
        r"(?P<artifact>)src/main/java/(?P<name>.*)\.java",
    ),
    "jakartaee/persistence": ("jakarta.persistence:jakarta.persistence-{}", _MAIN.format("api")),
    "hibernate/hibernate-orm": ("org.hibernate.orm:{}", _MAIN.format("hibernate-core|hibernate-envers")),
    "mapstruct/mapstruct": ("org.mapstruct:mapstruct", _MAIN.format("core")),
    "square/retrofit": ("com.squareup.retrofit2:{}", _MAIN.format("retrofit")),
    "gwtproject/gwt": ("org.gwtproject:gwt-{}", r"(?P<artifact>user)/src/(?P<name>com/.*)\.java"),
}
_PRIVATE = re.compile(
    r"\b(?:internal|impl|rebind|smoketest|docs|aot|asm|cglib)\b|-info|hibernate\.\w+\.\w+\."
)


def sources_api(source: Source, jdk: Index) -> Iterator[ClassInfo]:
    coordinate, pattern = REPOSITORIES[source.name]
    files = {}
    for path, text in source.files():
        if match := re.fullmatch(pattern, path):
            files[match["name"].replace("/", ".")] = coordinate.format(match["artifact"]), text
    for name, (library, text) in sorted(files.items()):
        if not _PRIVATE.search(name):
            for info in outline(text, jdk, files.__contains__, exported=True):
                info.library = library
                yield info
