"""Where the cursor is, as the tree with the marker shows it."""

from lenient_core.guess.names.slots import slot_of
from lenient_core.ide.completion.libraries import UsableLibraries
from lenient_core.semantics.model import Model
from lenient_core.syntax import ast


class CompletionSite:
    """`name` is the marker, which stands for the word that begins with `prefix`."""

    def __init__(self, model: Model, text: str, name: ast.Name, prefix: str, following: str) -> None:
        self.model = model
        self.reach = UsableLibraries(model)
        self.text = text
        self.name = name
        self.prefix = prefix
        # The first character after the word, spaces aside.
        self.following = following
        self.whole = whole = ast.expression_of(name)
        self.import_ = name.enclosing(ast.ImportDeclaration)
        self.is_annotation = isinstance(whole.parent, ast.Annotation) and whole.parent.name is whole
        self.is_type = self.is_annotation or (
            isinstance(whole.parent, ast.TypeNode) and not isinstance(whole, ast.Access)
        )
        # Whether a method or a constructor is to come with its parentheses.
        self.is_call = following != "(" and not self.import_ and not isinstance(whole, ast.MethodReference)
        self.slot = slot_of(model, name, open_ended=not self.is_type, is_marker=True)

    @property
    def is_after_super(self) -> bool:
        return isinstance(self.whole, ast.Access) and self.whole.is_super

    @property
    def is_qualified(self) -> bool:
        return ast.receiver_of(self.whole) is not None or self.is_after_super

    @property
    def member_begun(self) -> ast.FieldDeclaration | ast.MethodDeclaration | None:
        """The member whose type or result the word is."""
        written = self.whole.parent
        member = written.parent if written else None
        if isinstance(member, ast.FieldDeclaration) and member.type is written:
            return member
        return member if isinstance(member, ast.MethodDeclaration) and member.result is written else None

    @property
    def annotation_around(self) -> ast.Annotation | None:
        """The annotation whose argument the word begins."""
        pair = self.name.parent
        argument = pair if isinstance(pair, ast.MemberValuePair) and pair.name is self.name else self.whole
        found = None if self.is_annotation else argument.parent
        return found if isinstance(found, ast.Annotation) else None

    @property
    def starts_statement(self) -> bool:
        return isinstance(self.whole.parent, ast.ExpressionStatement | ast.Root)
