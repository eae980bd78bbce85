"""A guessed encoding never changes a file."""

import json
import zipfile

import pytest

from lenient_core.text import decoding
from lenient_server.cli import main

# In each, the second byte of some character is that of `\`, `{` or `[`.
VALID = [
    ('class A { String s = "表示"; }\n', "shift_jis"),
    ('class A {\n    String s = "表";\n    int x;\n}\n', "shift_jis"),
    ('class A {\n    String s = """\n        能""";\n    int x;\n}\n', "shift_jis"),
    ("class A {\n    int 本;\n    int ー;\n    void f() {\n    }\n}\n", "shift_jis"),
    ("class A {\n    int 絗蟏諁 = 1;\n    void f() {\n        g();\n    }\n}\n", "gbk"),
    ('class A { String s = "許功蓋"; }\n', "big5"),
    ('class A { String s = "乗"; }\n', "gbk"),
]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "A.java"


@pytest.fixture
def misread(monkeypatch):
    monkeypatch.setattr(decoding, "_detect", lambda data: "latin-1")


def check(capsys, *arguments):
    main(["check", "--format", "json", *map(str, arguments)])
    return json.loads(capsys.readouterr().out)[0]["diagnostics"]


@pytest.mark.parametrize(("text", "encoding"), VALID)
def test_a_valid_file_is_never_rewritten(text, encoding, file, capsys, request):
    file.write_bytes(text.encode(encoding))
    assert check(capsys, "--encoding", encoding, file) == []
    main(["fix", "--all", str(file)])
    request.getfixturevalue("misread")
    capsys.readouterr()
    found = check(capsys, file)
    assert "guessed to be latin-1; name it with --encoding" in found[0]["message"]
    assert not any(fix["safe"] for each in found for fix in each["fixes"])
    assert main(["fix", "--all", str(file)]) == 1
    assert file.read_bytes() == text.encode(encoding)


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("città è", "cp1252"),
        ("déjà vu", "cp1252"),
        ("Größe: 5 €", "cp1252"),
        ("from 90° to 180°", "cp1252"),
        ("¿¿¿", "cp1252"),
        ("Podaj liczbę, błąd", "cp1250"),
        ("Привет", "cp1251"),
        ("Δώσε αριθμό", "cp1253"),
        ("表示", "cp932"),
        ("请输入数字", "gb18030"),
        ("점수", "cp949"),
        ("città 表 🛒", "utf-8-sig"),
    ],
)
def test_a_few_words_among_much_code_are_read_right(words, encoding):
    text = f'class A {{\n    void show(int total) {{ System.out.println("{words}" + total); }}\n}}\n'
    assert decoding.decode(text.encode(encoding)).text == text


def test_a_named_encoding_also_counts_for_the_other_files_of_an_archive(misread, tmp_path):
    with zipfile.ZipFile(tmp_path / "lab.zip", "w") as archive:
        archive.writestr("A.java", "class A { int n = new B().сумма; }".encode("cp1251"))
        archive.writestr("B.java", "class B { int сумма; }".encode("cp1251"))
    assert main(["check", "--compile", "--encoding", "cp1251", str(tmp_path / "lab.zip")]) == 0


def test_wrap_names_the_guess_that_its_repairs_rest_on(file, misread, capsys):
    file.write_bytes(VALID[0][0].encode("shift_jis"))
    main(["wrap", str(file)])
    assert "guessed to be latin-1" in capsys.readouterr().err


@pytest.mark.parametrize(("flags", "left"), [([], 1), (["--all"], 0), (["--encoding", "cp1252"], 0)])
def test_a_plain_line_is_still_fixed(flags, left, file):
    text = 'class A {\n    int x = 1;\n    int y;\n    int z;\n    String s = "déjà vu";\n}\n'
    file.write_bytes(text.replace("1;", "1").replace('";', '"').encode("cp1252"))
    assert main(["fix", *flags, str(file)]) == left
    assert file.read_bytes() == (text.replace('";', '"') if left else text).encode("cp1252")


@pytest.mark.parametrize("form", ["text", "json"])
@pytest.mark.parametrize("flags", [[], ["--encoding", "cp1252"]])
def test_a_guess_that_shows_in_the_output_is_named(form, flags, file, capsys):
    file.write_bytes('class A { String s = "città è"; }\n'.encode("cp1252"))
    assert main(["wrap", "--format", form, *flags, str(file)]) == 0
    assert ("name it with --encoding" in capsys.readouterr().err) == (not flags)
    assert main(["check", str(file)]) == 0
    assert "--encoding" not in capsys.readouterr().err


def test_the_summary_promises_no_fix_that_rests_on_the_guess(file, misread, capsys):
    file.write_bytes(VALID[0][0].encode("shift_jis"))
    assert main(["check", str(file)]) == 1
    assert "--all" not in capsys.readouterr().err


@pytest.mark.parametrize(
    "text",
    [
        'class A { String s = "\x1b[31mno\x1b[0m"; }',
        "class A {}\r\n\x1a",
        "class A { String s = \"a\x01b\x02\"; char c = '\0'; } // \x03",
    ],
)
def test_controls_in_a_literal_and_a_final_ctrl_z_are_text(text, file):
    file.write_bytes(text.encode())
    assert main(["check", str(file)]) == 0
