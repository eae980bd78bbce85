"""The resolver's first layer: what a type's name means in a scope, and the classes that the text declares."""

from collections.abc import Iterable

from lenient_core.classpath.signatures import (
    CONSTRUCTOR,
    OBJECT,
    STRING,
    ClassInfo,
    Member,
    Type,
    package_of,
    simple_name,
)
from lenient_core.syntax.kinds import words
from lenient_core.syntax.tree import TYPE_DECLARATIONS
from lenient_core.types import lombok
from lenient_core.types.classpath import Classpath
from lenient_core.types.facts import Assumptions, Call, Facts, Mention, Scope, Unknown
from lenient_core.types.header import Header
from lenient_core.types.parts import ANNOTATIONS, METHODS, NAME, TYPES, Part

# The class that holds a snippet's loose members, and the stem of anonymous classes' names.
NAMELESS = "<nameless>"
_CLAUSES = words("extends implements permits throws")
_KINDS = {"EnumDeclaration": "enum", "RecordDeclaration": "record", "AnnotationTypeDeclaration": "annotation"}
_IMPLICIT_SUPERS = {"enum": "java.lang.Enum", "record": "java.lang.Record"}


class Declarations:
    def __init__(
        self, root: Part, header: Header, classpath: Classpath, assumed: Assumptions | None = None
    ) -> None:
        self.root = root
        self.classpath = classpath
        self.assumed = assumed or Assumptions()
        self.facts = Facts()
        self.header = header
        self.modules = {f"jdk/{name}" for name in header.modules}
        if root.kind == "CompilationUnit" and root.all(METHODS):
            self.modules.add("jdk/java.base")
        self.bounds: dict[str, Type] = {}
        self.scopes: dict[Part, Scope] = {}
        self._types: dict[Part, Type | None] = {}
        self._visible: dict[str, str | None] = {}

    def declare_file(self) -> Scope:
        """Declares every class that is not local, so that bodies may use them in any order."""
        classpath = self.classpath
        classpath.own = {NAMELESS: ClassInfo(NAMELESS, "class")}
        classpath.changed()
        scope = Scope(owner=classpath.own[NAMELESS])
        local = [inner for part in self.root.all("TypeDeclarationStatement") for inner in part.parts]
        self.declare_classes([*self.root.parts, *local], scope, self.header.package)
        self.declare_members(self.root, scope)
        return scope

    def declare_classes(self, parts: Iterable[Part], outer: Scope, prefix: str) -> None:
        declared = self._name_classes(parts, outer, prefix)
        # Supertypes come first, since a member's type may be a class that is inherited.
        for part in declared:
            self._declare_supers(part, self.scopes[part])
        for part in declared:
            self.declare_members(part, self.scopes[part])

    def _name_classes(self, parts: Iterable[Part], outer: Scope, prefix: str) -> list[Part]:
        declared = []
        for part in parts:
            if part.kind in TYPE_DECLARATIONS and (token := part.find(NAME)):
                kind = (
                    "interface"
                    if part.find("interface")
                    else "abstract"
                    if part.find("abstract")
                    else "class"
                )
                name = f"{prefix}.{token.value}".lstrip(".")
                info = self.classpath.own[name] = ClassInfo(name, _KINDS.get(part.kind, kind))
                inside = outer.owner and outer.owner.kind == "interface"
                info.public = bool(inside or part.find("public") or part.find("protected"))
                outer.types[token.value] = Type(name)
                self.scopes[part] = scope = Scope(outer, info)
                self.facts.mentions[token] = Mention("type", Type(name), owner=info)
                declared += [part, *self._name_classes(part.parts, scope, name)]
        return declared

    def _declare_supers(self, part: Part, scope: Scope) -> None:
        info = scope.owner
        assert info
        info.variables = self.type_variables(part, scope)
        supers, clause = [], ""
        for inner in part.parts:
            if inner.kind in _CLAUSES:
                clause = inner.kind
            elif inner.kind in TYPES:
                role = "implements" if info.kind == "interface" else clause
                if (type_ := self.type(inner, scope, role)) and clause != "permits":
                    supers.append(type_)
        if info.kind in _IMPLICIT_SUPERS:
            supers.insert(0, Type(_IMPLICIT_SUPERS[info.kind], (Type(info.name),) * (info.kind == "enum")))
        info.supers = tuple(supers)
        self.classpath.changed()

    def type_variables(self, part: Part, scope: Scope) -> tuple[tuple[str, Type], ...]:
        parameters = [(token, inner) for inner in part.all("TypeParameter") if (token := inner.find(NAME))]
        for token, _ in parameters:
            scope.types[token.value] = Type(token.value)
            self.facts.mentions[token] = Mention("type", Type(token.value))
        found = []
        for token, inner in parameters:
            bounds = [self.type(bound, scope) for bound in inner.all(TYPES)]
            self.bounds[token.value] = bound = (bounds and bounds[0]) or OBJECT
            found.append((token.value, bound))
        return tuple(found)

    def declare_members(self, part: Part, scope: Scope) -> None:
        info = scope.owner
        assert info
        this, members = Type(info.name), []
        for inner in part.parts:
            if inner.kind in METHODS:
                members += self._method(inner, scope, info)
            elif inner.kind in ("FieldDeclaration", "VariableDeclarationStatement"):
                members += self._fields(inner, scope, info)
            elif inner.kind == "EnumConstantDeclaration" and (token := inner.find(NAME)):
                members.append((inner, Member(token.value, this, static=True)))
        if info.kind == "record":
            components = self._parameters(part, scope)
            members += [
                (part, Member(name, type_, params)) for name, type_ in components for params in (None, ())
            ]
            members.append((part, Member(CONSTRUCTOR, this, tuple(type_ for _, type_ in components))))
        elif info.kind == "enum":
            members.append((part, Member("values", this.array(), (), static=True)))
            members.append((part, Member("valueOf", this, (STRING,), static=True)))
        for inner, member in members:
            if self.is_visible(inner, info):
                info.add(member)
        for member in lombok.generated(part, members):
            info.add(member)
        self.classpath.changed()

    def is_visible(self, declaration: Part, owner: ClassInfo) -> bool:
        """Whether a member can be used from where the classes are read: here, from the text itself."""
        return True

    def _fields(self, part: Part, scope: Scope, owner: ClassInfo) -> list[tuple[Part, Member]]:
        static = bool(part.find("static")) or owner.kind == "interface"
        return [
            (part, Member(token.value, type_, static=static))
            for fragment in part.all("VariableDeclarationFragment")
            if (token := fragment.find(NAME)) and (type_ := self.variable_type(part, fragment, scope))
        ]

    def _method(self, part: Part, outer: Scope, owner: ClassInfo) -> list[tuple[Part, Member]]:
        self.scopes[part] = scope = Scope(outer, results=[])
        variables = self.type_variables(part, scope)
        token = part.find(NAME)
        if not token:
            return []
        is_method = any(inner.start <= token.start for inner in part.all(TYPES))
        scope.returns = self.variable_type(part, part, scope) if is_method else None
        parameters = self._parameters(part, scope)
        member = Member(
            token.value if is_method else CONSTRUCTOR,
            scope.returns or Type(token.value if owner.name == NAMELESS else owner.name),
            tuple(type_ for _, type_ in parameters),
            static=bool(part.find("static")),
            abstract=not part.find("Block") and not part.find("native"),
            varargs=bool(parameters) and any(p.find("...") for p in part.all("SingleVariableDeclaration")),
            variables=variables,
            param_names=tuple(name for name, _ in parameters),
        )
        self.facts.mentions[token] = Mention("method", member.type, owner=owner, member=member)
        return [(part, member)]

    def _parameters(self, part: Part, scope: Scope) -> list[tuple[str, Type]]:
        return [
            (token.value, self.variable_type(inner, inner, scope) or OBJECT)
            for inner in part.all("SingleVariableDeclaration")
            if (token := inner.find(NAME))
        ]

    def variable_type(self, declaration: Part, fragment: Part, scope: Scope, role: str = "") -> Type | None:
        """The type written in a declaration, with the brackets that follow one of its names."""
        written = declaration.all(TYPES)
        type_ = self.type(written[0], scope, role) if written else None
        return type_ and type_.array(len(fragment.all("Dimension")) + bool(fragment.find("...")))

    def type(self, part: Part, scope: Scope, role: str = "") -> Type | None:
        """None for `var` and for what is no type."""
        if part not in self._types:
            self._types[part] = self._type(part, scope, role)
        return self._types[part]

    def _type(self, part: Part, scope: Scope, role: str) -> Type | None:
        kind = part.kind
        if kind == "PrimitiveType":
            return Type(part.value or part.parts[-1].value)
        for annotation in part.all(ANNOTATIONS):
            self.annotation(annotation, scope)
        if kind == "SimpleType":
            tokens = part.parts[-1].names()
            inferred = len(tokens) == 1 and tokens[0].value in ("var", "val")
            return None if inferred or not tokens else self.type_name(tokens, scope, role)
        inner = part.all(TYPES)
        types = [self.type(p, scope, role if p is inner[0] or kind == "UnionType" else "") for p in inner]
        first = types[0] if types else None
        if kind == "WildcardType":
            return Type("? super" if part.find("super") else "? extends", (first,)) if first else Type("?")
        if not first:
            return None
        if kind == "ParameterizedType":
            if unknown := self.unknown_class(first):
                unknown.roles.add(len(types) - 1)
            return Type(first.name, tuple([type_ or OBJECT for type_ in types[1:]]))
        if kind == "QualifiedType":
            return self.member_class(first, part.parts[-1])
        if kind == "UnionType":
            shared = [self.classpath.ancestors(type_) for type_ in types if type_]
            return Type(next(name for name in shared[0] if all(name in others for others in shared)))
        return first.array(len(part.all("Dimension")))

    def annotation(self, part: Part, scope: Scope) -> Type | None:
        tokens = part.parts[1].names()
        return self.type_name(tokens, scope, "annotation") if tokens else None

    def type_name(self, tokens: list[Part], scope: Scope, role: str = "") -> Type:
        """The class that a dotted name stands for."""
        first = tokens[0]
        name, at = self.visible_class(first.value, scope), 1
        if not name and len(tokens) > 1 and not first.value[0].isupper():
            at = next((i for i, token in enumerate(tokens, 1) if token.value[0].isupper()), len(tokens))
            name = ".".join(token.value for token in tokens[:at])
        if name:
            type_ = self.mention_class(tokens[at - 1], name)
        else:
            type_ = self.missing_class(first, scope, role if len(tokens) == 1 else "")
        for token in tokens[at:]:
            type_ = self.member_class(type_, token)
        return type_

    def mention_class(self, token: Part, name: str, confidence: float = 1.0) -> Type:
        self.facts.mentions[token] = Mention("type", Type(name), confidence, self.classpath.get(name))
        return Type(name)

    def missing_class(self, token: Part, scope: Scope, role: str = "") -> Type:
        unknown = self.note(self.facts.classes, token, scope)
        if role:
            unknown.roles.add(role)
        return self.mention_class(token, *self.assumed.classes.get(token.value, (token.value, 1.0)))

    def member_class(self, outer: Type, token: Part) -> Type:
        if unknown := self.unknown_class(outer):
            unknown.calls.append(Call(token.value, None))
        name = self.classpath.nested(outer, token.value) or f"{outer.name}.{token.value}"
        return self.mention_class(token, name, self.confidence(outer))

    def visible_class(self, simple: str, scope: Scope) -> str | None:
        for outer in scope.chain():
            if simple in outer.types:
                return outer.types[simple].name
            if outer.owner and outer.owner.supers:
                inherited = self.classpath.nested(Type(outer.owner.name), simple)
                if inherited:
                    return inherited
        if simple not in self._visible:
            self._visible[simple] = self._imported_class(simple)
        return self._visible[simple]

    def _imported_class(self, simple: str) -> str | None:
        if simple in self.header.classes:
            return self.header.classes[simple].name
        if simple in self.header.members and simple[0].isupper() and not simple.isupper():
            return self.header.members[simple].name
        for container in (
            self.header.package,
            *self.header.wildcards,
            *self.header.static_wildcards,
            "java.lang",
        ):
            info = self.classpath.get(f"{container}.{simple}".lstrip("."))
            if info and (info.public or container == self.header.package):
                return info.name
        for name in self.classpath.index.counts("class", simple) if self.modules else ():
            info = self.classpath.get(name)
            if info and info.library in self.modules and name == f"{package_of(name)}.{simple}":
                return name
        return None

    def note(self, unknowns: dict[str, Unknown], token: Part, scope: Scope) -> Unknown:
        unknown = unknowns.get(token.value)
        if unknown is None:
            owners = [Type(outer.owner.name) for outer in scope.chain() if outer.owner]
            containers = [*owners, *map(Type, self.header.static_wildcards)]
            inheritable = not all(map(self.classpath.is_complete, containers))
            unknown = unknowns[token.value] = Unknown(token.value, scope, inheritable)
        unknown.tokens.append(token)
        return unknown

    def unknown_class(self, type_: Type) -> Unknown | None:
        """The evidence on this class, if the text does not say which class it is."""
        simple = simple_name(type_.name)
        is_assumed = self.assumed.classes.get(simple, (simple,))[0] == type_.name
        return self.facts.classes.get(simple) if is_assumed and not type_.dims else None

    def confidence(self, type_: Type | None) -> float:
        name, confidence = (
            self.assumed.classes.get(simple_name(type_.name), ("", 1.0)) if type_ else ("", 1.0)
        )
        return confidence if type_ and name == type_.name else 1.0
