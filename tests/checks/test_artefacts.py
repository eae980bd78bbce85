"""A syntax mistake hides only the compile errors that it may have caused.

Each case has one syntax mistake. The lines that end in `// error` have compile errors, and no others do.
"""

import pytest

from lenient_core import analyze, check_compilation

CASES = {
    "an open string": """class Main {
    void run() {
        Scanner in = new Scanner(System.in); // error
        System.out.println("Age: );
        String name = 5; // error
    }
}""",
    "a name that the broken line declares later": """class Main {
    void run() {
        total++; // error
        int total = = 3 4;
        total++;
    }
}""",
    "a lost brace": """class Main {
    void run(String text) {
        List<String> words; // error
        int size = text.lenght(); // error
        for (int i = 0; i < 3; i++)
            size++;
            size += i;
        }
    }
}""",
    "a broken class header": """class Main extend Thread implements {
    void run(int n) {
        String name = n; // error
        start();
    }
}""",
    "a broken import": """import java.util.ArrayList java.util.List;
class Main {
    void run() {
        int n = "one"; // error
        List<String> words = new ArrayList<>();
    }
}""",
    "a receiver parameter": """class Main {
    void run(Main this)
        if (true) {
        }
        int n = "one"; // error
    }
}""",
}


@pytest.mark.parametrize("name", CASES)
def test_what_a_syntax_mistake_leaves_to_see(name, tmp_path):
    text = CASES[name]
    analysis = analyze(text, name="Main.java")
    assert analysis.syntax_errors
    found = check_compilation(analysis, file=tmp_path / "Main.java").diagnostics
    added = [one for one in found if one.severity == "error" and one not in analysis.syntax_errors]
    marked = [at for at, line in enumerate(text.split("\n")) if line.endswith("// error")]
    assert [text.count("\n", 0, one.start) for one in added] == marked


@pytest.mark.parametrize(
    "header", ["void f(Main this) {", "void f(Main this, int n) {", "Inner(Main Main.this) {"]
)
@pytest.mark.parametrize("lost", "{}();")
def test_a_receiver_parameter_survives_any_lost_token(header, lost, tmp_path):
    body = f"{header}\n for (;;); {{ int n = missing; String s = 1; }}\n}}"
    text = f"class Main {{ class Inner {{\n{body.replace(lost, '', 1)}\n}} }}"
    assert check_compilation(analyze(text, name="Main.java"), file=tmp_path / "Main.java").diagnostics
