"""Signs that a build makes classes which have no Java source. docs/compile.md lists them."""

import re

_CLASS = re.compile(
    r"R2?|BR|BuildConfig|Manifest|Glide(App|Requests?)|\w+Binding|\w+(Fragment|Activity)(Directions|Args)"
    r"|(Q|Dagger|Immutable|Modifiable)[A-Z]+[a-z]\w*|\w+(Grpc|OuterClass|OrBuilder|Base(Listener|Visitor))"
    # `Order_`, `AutoValue_Order`, `Order_Factory`.
    r"|[A-Z]\w*[a-z]\w*(_|[_$][A-Z][\w$]*)"
    # Courses hand these out in a jar, with no package.
    r"|Std(In|Out|Draw|Random|Audio|Stats|ArrayIO)|TextIO"
)
_DERIVED = re.compile(r"(?:Auto|Generated|Abstract)(\w+)|(\w+?)(?:Impl|Builder|Factory|Adapter|Async|Gen)")
_LIBRARY_ANNOTATION = re.compile(
    r"^\s*@(?!Override|Deprecated|SuppressWarnings|FunctionalInterface)[A-Z]", re.M
)
_PACKAGE = re.compile(r"\b(gen|generated|databinding|protos?|protobuf|grpc|thrift|avro|antlr|jooq)\b")
_RUNTIME = re.compile(
    r"import (?:static )?(?:com\.google\.(?:protobuf|flatbuffers)|io\.grpc|org\.antlr|org\.jooq|java_cup"
    r"|org\.apache\.(?:avro|thrift)|org\.springframework\.ws|(?:javax|jakarta)\.xml\.(?:bind|ws))\."
    r"|\.(?:parseFrom\(|Stub\b|(?<!HttpRequest\.)(?<!HttpClient\.)newBuilder\(\))"
)
_BUILD_STEP = re.compile(
    r"generat|codegen|antlr|protobuf|avro|thrift|javacc|jflex|jooq|xjc|jaxb2|wsimport|wsdl2java|2pojo|templating"
    r"|add-(test-)?source|srcDir",
    re.IGNORECASE,
)
# Grammars, schemas, and the other languages that compile to classes.
INPUTS = tuple(
    ".proto .g4 .g .jj .jjt .flex .jflex .cup .thrift .avsc .avdl .aidl .wsdl .xsd .fbs .graphqls .sq"
    " .kt .scala .groovy .aj .xtend .java.in .java.template".split()
)


def is_generated_name(simple: str) -> bool:
    return bool(_CLASS.fullmatch(simple))


def is_generated_package(package: str) -> bool:
    return bool(_PACKAGE.search(package))


def origin_of(simple: str) -> str:
    """The class from which an annotation processor would make one of this name, if any."""
    match = _DERIVED.fullmatch(simple)
    return match[1] or match[2] if match else ""


def may_be_processed(text: str) -> bool:
    return bool(_LIBRARY_ANNOTATION.search(text))


def uses_generated_code(text: str) -> bool:
    """Whether a Java text uses a generator whose classes may have any name."""
    return bool(_RUNTIME.search(text))


def adds_sources(build_file: str) -> bool:
    return bool(_BUILD_STEP.search(build_file))
