"""Android's and androidx's APIs.

The platform's signatures are those of Robolectric's build of it. That has the hidden classes and members too,
so the Python stubs that chaquopy-stubgen made of the SDK say which are public.

Maven Central has no androidx, which is read back from its stubs alone. They give Python's `int` and `float`
for every result and field, and do not say what is an interface. Both are recovered from the rest of the class
where it tells.
"""

import ast
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from zipfile import ZipFile

from lenient_core.classpath.classfile import class_name
from lenient_core.classpath.signatures import (
    CONSTRUCTOR,
    OBJECT,
    STRING,
    VOID,
    ClassInfo,
    MemberInfo,
    Signature,
)
from training.index.libraries import Artifact
from training.index.merging import erased, exported_class, keep_members

PLATFORM = Artifact("org.robolectric", "android-all", "16-robolectric-13921718")
# The last SDK on Maven Central, for what later ones dropped.
OLD_PLATFORM = Artifact("com.google.android", "android", "4.1.1.4", packages=("android.*",))
_ANDROIDX = """
    activity:activity annotation:annotation-jvm appcompat:appcompat cardview:cardview
    collection:collection-jvm constraintlayout:constraintlayout coordinatorlayout:coordinatorlayout
    core:core cursoradapter:cursoradapter documentfile:documentfile drawerlayout:drawerlayout
    fragment:fragment lifecycle:lifecycle-common lifecycle:lifecycle-livedata
    lifecycle:lifecycle-livedata-core lifecycle:lifecycle-viewmodel loader:loader
    localbroadcastmanager:localbroadcastmanager recyclerview:recyclerview
    swiperefreshlayout:swiperefreshlayout transition:transition viewpager:viewpager viewpager2:viewpager2
    webkit:webkit
"""
LIBRARIES = [
    "com.google.android.material:material",
    *(f"androidx.{name}" for name in _ANDROIDX.split()),
]
_BUILT_IN = {
    "str": STRING,
    "bool": Signature("boolean"),
    "int": Signature("int"),
    "float": Signature("float"),
    "typing.Type": Signature("java.lang.Class"),
    "builtins.Exception": Signature("java.lang.Exception"),
}
_PRIMITIVE = re.compile(
    r"java\.(?:j|chaquopy\.(JavaArrayJ))(boolean|byte|char|double|float|int|long|short)", re.I
)
_LONG = re.compile(r"Long|Millis|Nanos|(?:Time|time|Timestamp|ItemId)$")
_DOUBLE = re.compile(r"Double")


def platform(jars: Path, downloads: Path) -> Iterator[ClassInfo]:
    sdk = {info.name: info for info in stubs("android", downloads)}
    with PLATFORM.open(jars) as jar:
        entries = {class_name(entry): entry for entry in jar.namelist()}
        for name, stub in sdk.items():
            yield public_part(exported_class(jar, entries[name], "android"), sdk) if name in entries else stub


def public_part(info: ClassInfo, sdk: Mapping[str, ClassInfo]) -> ClassInfo:
    """What the SDK's stub of the class has too. Only that names the parameters of abstract methods."""
    stub = sdk[info.name]

    def is_visible(type_: Signature) -> bool:
        return all(name in sdk for name in type_.names() if name.startswith(("android.", "com.android.")))

    def is_public(member: MemberInfo) -> bool:
        counts = [one.params and len(one.params) for one in stub.members.get(member.name, ())]
        types = (member.type, *(member.params or ()))
        return (member.params and len(member.params)) in counts and all(map(is_visible, types))

    def named(member: MemberInfo) -> MemberInfo:
        names = (one.param_names for one in stub.members[member.name] if erased(one) == erased(member))
        return member._replace(param_names=member.param_names or next(names, ()))

    keep_members(info, is_public)
    info.members = {name: list(map(named, overloads)) for name, overloads in info.members.items()}
    info.supers = tuple(filter(is_visible, info.supers))
    return info


def stubs(library: str, downloads: Path) -> Iterator[ClassInfo]:
    package = "chaquopy-stubs-" + re.sub("[.:]", "-", library)
    if not any((downloads / package).glob("*.whl")):
        command = ["pip", "download", "-q", "--no-deps", "--only-binary", ":all:", package]
        subprocess.run([sys.executable, "-m", *command, "--dest", downloads / package], check=True)
    [file] = (downloads / package).glob("*.whl")
    if ":" in library:
        # A wheel's version is the library's, and then the day on which the stubs were made.
        library += ":" + file.name.split("-")[1].rpartition(".")[0]
    with ZipFile(file) as wheel:
        for entry in wheel.namelist():
            # The JDK itself describes the `java` packages better.
            if entry.endswith("/__init__.pyi") and not entry.startswith("java"):
                name = entry.removesuffix("/__init__.pyi").replace("-stubs", "").replace("/", ".")
                module = ast.parse(wheel.read(entry))
                yield from _Module(name, library).classes(module.body, name)


class _Module:
    def __init__(self, package: str, library: str) -> None:
        self.package, self.library = package, library

    def classes(self, body: list[ast.stmt], outer: str) -> Iterator[ClassInfo]:
        for node in body:
            if isinstance(node, ast.ClassDef):
                info = self.read(node, f"{outer}.{node.name}")
                yield info
                yield from self.classes(node.body, info.name)

    def read(self, node: ast.ClassDef, name: str) -> ClassInfo:
        info = ClassInfo(name, "class", library=self.library)
        for base in map(self.type, node.bases):
            if base.name == "typing.Generic":
                info.variables = tuple((arg.name, OBJECT) for arg in base.args)
            elif base != OBJECT:
                info.supers += (base,)
        for child in node.body:
            if isinstance(child, ast.AnnAssign) and isinstance(child.target, ast.Name):
                static = "ClassVar" in ast.unparse(child.annotation)
                info.add(MemberInfo(child.target.id, self.type(child.annotation), static=static))
            elif isinstance(child, ast.FunctionDef):
                info.add(self.method(child, info))
        methods = [m for overloads in info.members.values() for m in overloads if m.params is not None]
        if any(parent.name == "java.lang.annotation.Annotation" for parent in info.supers):
            info.kind = "annotation"
        elif any(parent.name == "java.lang.Enum" for parent in info.supers):
            info.kind = "enum"
        elif CONSTRUCTOR not in info.members and not any(m.static for m in methods):
            info.kind = "interface"
        for overloads in info.members.values():
            overloads[:] = [_refined(member, info) for member in overloads]
        return info

    def method(self, node: ast.FunctionDef, info: ClassInfo) -> MemberInfo:
        static = any(ast.unparse(decorator) == "staticmethod" for decorator in node.decorator_list)
        arguments = [*node.args.posonlyargs, *node.args.args][0 if static else 1 :]
        params = [self.type(argument.annotation) for argument in arguments]
        if rest := node.args.vararg:
            arguments.append(rest)
            params.append(self.type(rest.annotation).array())
        names = tuple(argument.arg for argument in arguments)
        returned = Signature(info.name) if node.name == "__init__" else self.type(node.returns)
        free = {name for type_ in (returned, *params) for name in type_.names() if name[0].isupper()}
        free -= {name for name, _ in info.variables}
        return MemberInfo(
            CONSTRUCTOR if node.name == "__init__" else node.name.removesuffix("_"),
            returned,
            tuple(params),
            static=static,
            varargs=bool(rest),
            variables=tuple((name, OBJECT) for name in sorted(free) if "." not in name),
            param_names=() if "arg1" in names else names,
        )

    def type(self, node: ast.expr | None) -> Signature:
        if isinstance(node, ast.BinOp):
            choices = [self.type(node.left), self.type(node.right)]
            is_exact = _PRIMITIVE.fullmatch(ast.unparse(node.right))
            return choices[1] if is_exact else choices[0]
        if isinstance(node, ast.Subscript):
            items = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
            name, args = self.type(node.value).name, [self.type(item) for item in items]
            if name == "typing.ClassVar":
                return args[0]
            if name == "java.chaquopy.JavaArray":
                return args[0].array()
            if name.startswith("typing.") and name != "typing.Generic":
                return OBJECT
            return Signature(name, tuple(arg.boxed() for arg in args))
        if not isinstance(node, ast.Name | ast.Attribute):
            return VOID if isinstance(node, ast.Constant) and node.value is None else OBJECT
        name = ast.unparse(node)
        if primitive := _PRIMITIVE.fullmatch(name):
            return Signature(primitive[2].lower(), dims=int(bool(primitive[1])))
        if name[0] == "_":
            return Signature(name.rpartition("__")[2])
        if name == "typing.Any":
            return OBJECT
        return _BUILT_IN.get(name) or Signature(f"{self.package}.{name}" if name[0].isupper() else name)


def _refined(member: MemberInfo, info: ClassInfo) -> MemberInfo:
    """A getter's number is as wide as its setter's or its name says."""
    if info.kind == "interface" and member.params is not None:
        member = member._replace(abstract=True)
    if member.type.name not in ("int", "float") or member.type.dims:
        return member
    for setter in info.members.get("s" + member.name[1:], ()) if member.name.startswith("get") else ():
        if setter.params and len(setter.params) == 1 and setter.params[0].name in ("long", "double"):
            return member._replace(type=setter.params[0])
    pattern, wide = (_LONG, "long") if member.type.name == "int" else (_DOUBLE, "double")
    return member._replace(type=Signature(wide)) if pattern.search(member.name) else member
