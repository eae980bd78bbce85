import json

import pytest

from lenient_server.cli import main


def test_prints_a_unit_that_checks_clean(cli):
    wrapped = cli("wrap", "-", stdin="int a = 1\nshow(a);\n...")
    assert wrapped.returncode == 0
    assert "        int a = 1;\n" in wrapped.stdout
    assert cli("check", "--file", "-", stdin=wrapped.stdout).returncode == 0


@pytest.mark.parametrize(
    ("text", "comment", "status"),
    [
        ("int a = 1;\n7 -> :: catch;\nint b = 2;\n", "catch", 1),
        ("class A {\n    void f() {\n        go();\n        7 -> :: catch;\n    }\n}\n", "catch", 1),
        ("Then call it like this:\nint a = 1;\n", "// Then call", 0),
    ],
)
def test_code_that_became_a_comment_sets_the_exit_status(cli, text, comment, status):
    wrapped = cli("wrap", "-", stdin=text)
    assert wrapped.returncode == status
    assert comment in wrapped.stdout


def test_a_saved_fragment_takes_its_files_name(cli, tmp_path):
    (tmp_path / "Greeter.java").write_text('System.out.println("Hi");\n')
    assert cli("wrap", "Greeter.java").stdout.startswith("public class Greeter {")


def test_what_is_not_java_has_no_text(cli, tmp_path):
    (tmp_path / "pom.txt").write_text("<project>\n</project>\n")
    assert json.loads(cli("wrap", "--format", "json", "pom.txt").stdout) == [
        {"path": "pom.txt", "text": None, "verdict": "not-java", "invented": []}
    ]
    refused = cli("wrap", "pom.txt")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "not Java" in refused.stderr


def test_check_and_fix_reach_into_markdown(cli, tmp_path):
    page = tmp_path / "README.md"
    page.write_text("Use it so:\n\n```java\nint a = 1\nshow(a);\n```\n")
    [found] = json.loads(cli("check", "--format", "json", "README.md").stdout)[0]["diagnostics"]
    assert (found["code"], found["line"], found["column"]) == ("missing-semicolon", 4, 9)
    assert cli("fix", "--all", "README.md").returncode == 0
    assert page.read_text() == "Use it so:\n\n```java\nint a = 1;\nshow(a);\n```\n"


def test_a_terminal_is_not_sent_the_texts_escape_sequences(tmp_path, monkeypatch, capsys):
    (tmp_path / "a.txt").write_text('String title = "\x1b]0;mine\x07";\n')
    assert main(["wrap", str(tmp_path / "a.txt")]) == 0
    assert '"\x1b]0;mine\x07"' in capsys.readouterr().out
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    assert main(["wrap", str(tmp_path / "a.txt")]) == 0
    assert '"<U+001B>]0;mine<U+0007>"' in capsys.readouterr().out
