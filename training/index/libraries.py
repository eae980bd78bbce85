"""APIs that no package registry has in a current version, read from their own source code."""

import re
from collections.abc import Iterator
from itertools import filterfalse

from lenient_core.classpath.index import Index
from lenient_core.classpath.signatures import ClassInfo
from training.index.declared import declared_classes
from training.sources import Source

_MAIN = r"(?:.*/)?(?P<artifact>{})/src/main/java/(?P<name>.*)\.java"
# By repository: its Maven coordinate, at a release shortly before the listed commit, and its API's paths.
REPOSITORIES = {
    "spring-projects/spring-framework": ("org.springframework:{}:7.0.9", _MAIN.format("spring-[^/]+")),
    "spring-projects/spring-boot": ("org.springframework.boot:{}:4.1.1", _MAIN.format("spring-boot[^/]*")),
    "spring-projects/spring-security": (
        "org.springframework.security:spring-security-{}:7.1.1",
        _MAIN.format("[^/]+"),
    ),
    "spring-projects/spring-data-jpa": ("org.springframework.data:{}:4.1.0", _MAIN.format("spring-data-jpa")),
    "spring-projects/spring-data-commons": (
        "org.springframework.data:spring-data-commons:4.1.0",
        r"(?P<artifact>)src/main/java/(?P<name>.*)\.java",
    ),
    "jakartaee/persistence": ("jakarta.persistence:jakarta.persistence-{}:3.2.0", _MAIN.format("api")),
    "hibernate/hibernate-orm": (
        "org.hibernate.orm:{}:7.4.5.Final",
        _MAIN.format("hibernate-core|hibernate-envers"),
    ),
    "mapstruct/mapstruct": ("org.mapstruct:mapstruct:1.6.3", _MAIN.format("core")),
    "square/retrofit": ("com.squareup.retrofit2:{}:2.11.0", _MAIN.format("retrofit")),
    "gwtproject/gwt": ("org.gwtproject:gwt-{}:2.13.1", r"(?P<artifact>user)/src/(?P<name>com/.*)\.java"),
}
_UNPUBLISHED = re.compile(
    r"(?:^|/)(?:buildSrc|itest|src/test|[\w-]*(?:integration|smoke|system)-tests?|test-support)/"
)
_PRIVATE = re.compile(
    r"\b(?:internal|impl|rebind|smoketest|docs|aot|asm|cglib)\b|-info|hibernate\.\w+\.\w+\."
)


def sources_api(source: Source, jdk: Index) -> Iterator[ClassInfo]:
    coordinate, pattern = REPOSITORIES[source.name]
    texts, coordinates = {}, {}
    for path, text in source.files():
        if (match := re.fullmatch(pattern, path)) and not _UNPUBLISHED.search(path):
            name = match["name"].replace("/", ".")
            texts[name], coordinates[name] = text, coordinate.format(match["artifact"])
    for name, info in declared_classes(texts, sorted(filterfalse(_PRIVATE.search, texts)), jdk):
        info.library = coordinates[name]
        yield info
