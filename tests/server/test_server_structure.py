"""Semantic tokens, symbols, folding and selection ranges, in valid code, broken code and snippets."""

import re

import pytest
from lsprotocol import types as lsp


def semantic_tokens(buffer):
    return buffer.client.text_document_semantic_tokens_full_async(lsp.SemanticTokensParams(buffer.id))


def symbols(buffer):
    return buffer.client.text_document_document_symbol_async(lsp.DocumentSymbolParams(buffer.id))


def folding(buffer):
    return buffer.client.text_document_folding_range_async(lsp.FoldingRangeParams(buffer.id))


def selection(buffer, position):
    return buffer.client.text_document_selection_range_async(lsp.SelectionRangeParams(buffer.id, [position]))


async def coloured(buffer):
    """Each semantic token as `text:type.modifier`."""
    legend = buffer.editor.capabilities.semantic_tokens_provider.legend
    data = (await semantic_tokens(buffer)).data
    found, line, column, lines = [], 0, 0, buffer.text.splitlines()
    for down, right, length, type_, bits in zip(*[iter(data)] * 5, strict=True):
        line, column = line + down, right + (0 if down else column)
        word = lines[line].encode("utf-16-le")[2 * column : 2 * (column + length)].decode("utf-16-le")
        modifiers = [name for bit, name in enumerate(legend.token_modifiers) if bits >> bit & 1]
        found.append(f"{word}:{'.'.join([legend.token_types[type_], *modifiers])}")
    return found


def outline(found):
    def show(symbol):
        assert symbol.range.start <= symbol.selection_range.start <= symbol.range.end
        children = f" [{outline(symbol.children)}]" if symbol.children else ""
        return f"{lsp.SymbolKind(symbol.kind).name} {symbol.name} {symbol.detail or ''}".strip() + children

    return ", ".join(map(show, found))


COLOURS = [
    "package a:namespace.b:namespace; import static c:namespace.D:type.e:method; import f:namespace.*;",
    "@Deprecated:decorator sealed:keyword interface I:interface.declaration<T:typeParameter.declaration>"
    " permits:keyword Other:type { T:typeParameter f:method.declaration(); }",
    "enum E:enum.declaration { A:enumMember.declaration; E:enum e:property.declaration = A:enumMember; }",
    "record:keyword R:class.declaration(int a:property.declaration.readonly) {"
    " int f:method.declaration() { return a:property.readonly; } }",
    "class A:class.declaration { int f:method.declaration(int n:parameter.declaration) {"
    " { var:keyword size:variable.declaration = n:parameter; g:method(size:variable); }"
    " return size:property + this.n:property + MAX:property.static.readonly; }"
    " int size:property.declaration; static final int MAX:property.declaration.static.readonly = 1; }",
    "java:namespace.lang:namespace.System:class.out:property.static.readonly.println:method(pets:variable);",
    "Runnable:interface r:variable.declaration; Math:class.abs:method.static(Gone:type.size:property);",
    "class a:class.declaration { int Big:property.declaration; } new a:class().Big:property++;",
    "class A:class.declaration { int s:property.declaration; A:method.declaration() {"
    " if (this instanceof A:class s:variable.declaration) s:variable.s:property++; s:property++; } }",
    'run:method("😀", é:parameter.declaration -> é:parameter,\r\n String:class::length:method);',
]


@pytest.mark.parametrize("marked", COLOURS)
async def test_semantic_tokens(editor, marked):
    # A modifier's dot must not be taken for Java's own.
    mark = r"(\w+):(\w+(?:\.(?:declaration|static|readonly)\b)*)"
    editor.configure(mode="snippet")
    buffer = editor.open(re.sub(mark, r"\1", marked), name=None)
    assert await coloured(buffer) == [found[0] for found in re.finditer(mark, marked)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "class A { static final int N = 1, M = 2; List<B> b; A(int a) { int local; } enum E { X } }",
            "Class A [Constant N int, Constant M int, Field b List<B>, Constructor A (int),"
            " Enum E [EnumMember X]]",
        ),
        (
            "record R(int a) { void f(String[] s) throws E { new I() { int g() {} }; } } @interface N {}",
            "Class R [Field a int, Method f (String[]): void [Method g (): int]], Interface N",
        ),
        (
            "int total = 0;\nvoid add(int n) { total += n; }\nadd(1);",
            "Variable total int, Method add (int): void",
        ),
    ],
)
async def test_symbols(editor, text, expected):
    editor.configure(mode="snippet")
    assert outline(await symbols(editor.open(text, name=None))) == expected


FOLDED = '''\
/*
 * Licence
 */
import a.B;
import a.C;
class A {
    // region Parts
    int a; // not a run
    // one
    // two
    String s = """
        text
        """;
    // endregion
    void f() {
        switch (a) {
            case 1:
                g();
                break;
            default:
                g();
        }
    }
}
'''


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
async def test_folding(editor, line_end):
    folds = await folding(editor.open(FOLDED.replace("\n", line_end)))
    assert [(fold.start_line, fold.end_line, fold.kind) for fold in folds] == [
        (0, 2, "comment"),
        (3, 4, "imports"),
        (5, 22, None),
        (6, 13, "region"),
        (8, 9, "comment"),
        (10, 12, None),
        (14, 21, None),
        (15, 20, None),
        (16, 18, None),
        (19, 20, None),
    ]


async def selections(buffer, offset):
    [step] = await selection(buffer, buffer.position(offset))
    texts = []
    while step:
        texts.append(buffer.text[buffer.offset(step.range.start) : buffer.offset(step.range.end)])
        step = step.parent
    return texts


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("f(a, b$0 + 1);", ["b", "b + 1", "a, b + 1", "f(a, b + 1)", "f(a, b + 1);"]),
        ('s = "a$0 b";', ["a b", '"a b"', 's = "a b"', 's = "a b";']),
        ("{ a(); $0 b(); }", ["a();  b();", "{ a();  b(); }"]),
        ("$0", [""]),
    ],
)
async def test_selection_ranges(editor, marked, expected):
    editor.configure(mode="snippet")
    buffer = editor.open(marked.replace("$0", ""), name=None)
    assert await selections(buffer, marked.index("$0")) == expected


async def test_a_very_deep_tree_gets_all_four_answers(editor):
    text = "class A { " * 300 + "Object o = a" + ".b()" * 3000 + ";" + "\n}" * 300
    buffer = editor.open(text)
    assert len((await semantic_tokens(buffer)).data) == 5 * 3303
    assert outline(await symbols(buffer)).count("Class A") == 300
    assert len(await folding(buffer)) == 1
    position = lsp.Position(0, text.index("a.b"))
    [step] = await selection(buffer, position)
    assert step.range.start == position


BROKEN = """\
class Shop {
    int count = 0
    void add(int n) {
        count += n;
        log(count;
    }
    int size() {
        return count;
    }
"""


async def test_a_repaired_file_keeps_its_structure(editor):
    buffer = editor.open(BROKEN, "Shop.java")
    expected = "Class Shop [Field count int, Method add (int): void, Method size (): int]"
    assert outline(await symbols(buffer)) == expected
    assert [(fold.start_line, fold.end_line) for fold in await folding(buffer)] == [(0, 8), (2, 4), (6, 7)]
    assert (await coloured(buffer))[4:8] == ["count:property", "n:parameter", "log:method", "count:property"]
    assert (await selections(buffer, BROKEN.index("count;")))[:3] == ["count", "log(count", "log(count;"]


async def test_code_that_no_repair_reaches_has_the_annotators_structure(editor):
    text = "class Shop {\n" + "    int a = 1 # ;\n" * 110 + BROKEN.partition("\n")[2]
    buffer = editor.open(text, "Shop.java")
    assert "Method add (int): void, Method size (): int" in outline(await symbols(buffer))
    assert (112, 114) in [(fold.start_line, fold.end_line) for fold in await folding(buffer)]
    assert {"add:method.declaration", "n:parameter", "log:method"} <= set(await coloured(buffer))
    [step] = await selection(buffer, lsp.Position(113, 17))
    assert step.parent.range == lsp.Range(lsp.Position(113, 8), lsp.Position(113, 18))
