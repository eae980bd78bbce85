"""After any series of edits, renames and deletions, every answer equals that of a fresh workspace."""

import random
import re

import pytest

from lenient_core import analyze, apply_edits
from lenient_core.api import code_of, compilation_of, open_workspace
from lenient_core.classpath.project import ProjectSettings
from lenient_core.ide.navigation.references import occurrences
from lenient_core.ide.navigation.rename import Refusal, rename
from lenient_core.ide.navigation.search import Search
from lenient_core.semantics.memory import Memory
from lenient_core.semantics.model import Model

SOURCES = "src/main/java/shop/"
# Each `«a|b|…»` is a place that an edit may switch. With all first choices, the project compiles.
PROJECT = {
    "pom.xml": "<project><groupId>g</groupId><artifactId>a</artifactId><version>1</version><properties>"
    "<maven.compiler.release>«21|11»</maven.compiler.release></properties></project>",
    "lombok.config": "lombok.accessors.fluent = «false|true»",
    SOURCES + "Item.java": """package shop;
«@lombok.Getter|» public class Item {
    private «String|int» «name|title»;
    public static final int MOST = Cart.LIMIT + «1|2»;
    «public Item() { }|public Item(int n) { }|»
    «public|private» int «price|cost»(«|int n») «|throws Exception» { return «1|2|"x"»; }
    public enum Size { SMALL, LARGE«|, HUGE» }
}""",
    SOURCES + "Rule.java": """package «shop|other»;
public interface Rule«| extends Comparable<Rule>» { int apply(«int|String» n)«;||;void more();» }""",
    SOURCES + "Cart.java": """package shop;
import «java.util|java.awt».List;
«import java.util.Map;|»
«|abstract »class Cart «|extends Item »{
    «|// The class Note is only a word here.»
    static final int LIMIT = «2|3|200»;
    final int size«| = 1»;
    int first = «1|second», second = 2;
    «|{ size = 3; }»
    Cart() { «size = 0;|» }
    List<Item> items() { return null; }
    Map<String, Item> index;
    int count() { return items().size() + index.size()«;|» }
    int total(Item item) { return item.price() + «|1 + »tax(); }
    «int tax() { return 1; }|void tax() { }|int tax(int n) { return n; }|»
    «|int count() { return 0; }|int|String toString() { return null; }»
    String label(Item item) { return item.getName(); }
    Item made() { return new Item(); }
    byte small() { return Item.MOST; }
    int twice(int n) { switch (n) { case Item.MOST: case 4: return 1; default: return 0; } }
    Rule rule() { return n -> n * 2; }
    Rule other() { return new Rule() { public int apply(int n) { return n; } }; }
    int of(Item.Size size) { return switch (size) { case SMALL -> 1; case LARGE -> 2; }; }
    Note note() { return null; }
«}|»""",
    SOURCES + "Notes.java": "package shop;\nclass «Note|Memo» { «|int» }",
    "src/test/java/shop/CartTest.java": "package shop;\nclass CartTest { int n = new Cart().tax(); }",
}
PLACE = re.compile("«(.*?)»")


class Session:
    def __init__(self, folder, chance):
        self.folder, self.chance, self.buffers, self.kept = folder, chance, {}, {}
        self.templates = {folder / name: text for name, text in PROJECT.items()}
        self.choices = {path: [0] * len(PLACE.findall(text)) for path, text in self.templates.items()}
        self.workspace = self.fresh()
        for path in self.templates:
            path.parent.mkdir(parents=True, exist_ok=True)
            self.write(path)

    def fresh(self):
        workspace = open_workspace(settings=ProjectSettings((self.folder,)))
        workspace.files.set_buffers(dict(self.buffers))
        return workspace

    def write(self, path):
        choices = iter(self.choices[path])
        text = PLACE.sub(lambda place: place[1].split("|")[next(choices)], self.templates[path])
        self.put(path, text)

    def put(self, path, text):
        if path in self.buffers:
            self.buffers[path] = text
        else:
            path.write_text(text)

    def step(self):
        chance = self.chance
        [path] = chance.choices(list(self.choices), list(map(len, self.choices.values())))
        kind, choices = chance.random(), self.choices[path]
        if kind < 0.8:
            # Most steps undo a change, so that most members are clean and remembered.
            changed = [(one, at) for one, some in self.choices.items() for at, it in enumerate(some) if it]
            if len(changed) > chance.randrange(3):
                path, at = chance.choice(changed)
                self.choices[path][at] = 0
            else:
                at = chance.randrange(len(choices))
                choices[at] = chance.randrange(1, PLACE.findall(self.templates[path])[at].count("|") + 1)
            self.write(path)
        elif kind < 0.9 and path.suffix == ".java":
            if self.buffers.pop(path, None) is None:
                self.buffers[path] = ""
                self.write(path)
        elif kind < 0.95:
            other = chance.choice(list(self.templates))
            self.write(other) if not other.exists() else other.unlink()
        elif search := self.search(self.workspace):
            self.rename(search)
        self.workspace.files.set_buffers(dict(self.buffers))
        self.workspace.refresh()

    def search(self, workspace):
        path = self.folder / SOURCES / "Item.java"
        text = workspace.files.text(path)
        root = workspace.tree(text or "", path)
        return text and Search(workspace, text, root, workspace.environment(root, path))

    def rename(self, search):
        offset = re.search(r"int \w+\(", search.text(None)).end() - 1
        try:
            renaming = rename(search, offset, "worth")
        except Refusal:
            return
        for path, edits in renaming.edits.items():
            self.put(path, apply_edits(search.text(path), edits))

    def answers(self, workspace, kept):
        found = {}
        for path in workspace.sources():
            memory, last = kept.get(path) or (Memory(), None)
            analysis = analyze(workspace.files.text(path), name=path.name, previous=last)
            kept[path], root = (memory, analysis), code_of(analysis)
            environment = workspace.environment(root, path)
            found[path] = compilation_of(environment, analysis, root, None, memory).diagnostics
        if search := self.search(workspace):
            found[None] = list(occurrences(search, search.text(None).index("MOST"), in_project=True))
        return found


@pytest.mark.parametrize("seed", range(3))
def test_every_answer_is_a_fresh_workspaces(tmp_path, seed):
    session = Session(tmp_path, random.Random(seed))
    first = session.answers(session.workspace, session.kept)
    assert [one for path, found in first.items() if path for one in found if one.severity == "error"] == []
    for _ in range(40):
        session.step()
        assert session.answers(session.workspace, session.kept) == session.answers(session.fresh(), {})


@pytest.mark.parametrize(
    ("old", "new", "retyped"),
    [
        ("return 1;", "return 3;", ["one"]),
        ("int two()", "// Two.\nint two()", ["two"]),
        ("int two()", "int more() { return 0; }\nint two()", ["A", "more"]),
        ("int one()", "long one()", ["A", "one", "two"]),
        ("class A", "import java.util.List;\nclass A", ["List", "A"]),
    ],
)
def test_an_edit_retypes_only_what_looks_up_a_changed_name(tmp_path, old, new, retyped):
    text = "class A {\nint one() { return 1; }\nint two() { return one(); }\nvoid three() { }\n}"
    workspace, memory, analysis = open_workspace(), Memory(), None
    for version in (text, text.replace(old, new)):
        analysis = analyze(version, name="A.java", previous=analysis)
        root = code_of(analysis)
        model = Model(root, workspace.environment(root, tmp_path / "A.java"), exact=True)
        pieces = memory.pieces_to_check(model)
        for piece in pieces:
            memory.mark_clean(piece, model)
    assert [piece.name.names[-1].value for piece in pieces] == retyped
