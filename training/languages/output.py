"""What programs and tools print. Repositories hold little of it, so it is made from their names and lines."""

import re
from collections.abc import Sequence
from random import Random

_LEVELS = ["INFO", "DEBUG", "WARN", "ERROR", "SEVERE", "WARNING", "TRACE"]
_INSTRUCTIONS = (
    "aload_0 iload_1 istore_2 iconst_1 dup iadd return ireturn getstatic invokevirtual ldc new goto"
)


class Printer:
    def __init__(self, java: Sequence[str], random: Random) -> None:
        self._random = random
        text = "\n".join(java)
        self._classes = sorted(set(re.findall(r"(?m)^import ([a-z][\w.]+);", text)))
        self._errors = [
            name for name in self._classes if name.endswith(("Exception", "Error"))
        ] or self._classes
        self._errors += sorted({f"java.lang.{name}" for name in re.findall(r"new (\w+Exception)\(", text)})
        self._lines = sorted(set(re.findall(r"(?m)^\s*(\w.{5,90}[;{])\s*$", text)))
        self._headers = [line.rstrip(" {") for line in self._lines if re.match(r"public .*\) \{", line)]
        self._methods = sorted(set(re.findall(r"\.([a-z]\w+)\(", text)))
        self._messages = sorted(set(re.findall(r'"([A-Za-z][^"\\\n;{}]{3,70})"', text)))

    def trace(self) -> str:
        """A stack trace, a log, or what a compiler or `javap` says."""
        random = self._random
        line = random.choice(
            [self._frame, self._frame, self._log, self._log, self._complaint, self._instruction]
        )
        first = [self._exception()] if line == self._frame and random.random() < 0.8 else []
        lines = [*first, *(line() for _ in range(random.choice([not first, 1, 2, 3, 5, 9])))]
        if first and random.random() < 0.3:
            lines.append(f"    ... {random.randrange(60)} more")
        return "\n".join(lines)

    def values(self) -> str:
        """A program's own output, in lines of one form."""
        random = self._random
        form = random.choice(
            [
                *(
                    "{s}",
                    "{v}",
                    "{m}",
                    "{m}: {v}",
                    "{w}: {v}",
                    "{w} = {v}",
                    "{v} {v2} {n}",
                    "{w}={v}, {w2}={v2}",
                ),
                *(
                    "[{v}, {v2}, {n}]",
                    "{{{w}={v}, {w2}={v2}}}",
                    "{c}@{n:x}",
                    "{w} -> {v}",
                    "{v} | {v2} | {n}",
                ),
                *(
                    "{s}{{{w}='{w2}', {w2}={n}}}",
                    "{s} [{w}={v}]",
                    "{v},{v2},{n}",
                    "{p}",
                    "├── {s}.java",
                    "{w}",
                ),
            ]
        )
        return "\n".join(self._filled(form) for _ in range(random.choice([1, 1, 2, 3, 5, 8])))

    def _filled(self, form: str) -> str:
        random = self._random
        name, (word, other) = random.choice(self._classes), random.choices(self._methods, k=2)
        number = random.randrange(10 ** random.randint(1, 5))
        time = f"{random.randrange(24):02}:{random.randrange(60):02}:{random.randrange(60):02}"
        date = f"20{random.randrange(25):02}-{random.randint(1, 12):02}-{random.randint(1, 28):02}"
        values = [number, number / 100, "true", "false", "null", word, other.title(), date, f"{date}T{time}Z"]
        return form.format(
            **dict(zip(("v", "v2"), random.choices(values, k=2), strict=True)),
            c=name,
            s=name.rpartition(".")[2],
            p=random.choice(["/", "src/main/java/", "C:\\"]) + name.replace(".", random.choice("//\\")),
            e=random.choice(self._errors),
            w=word,
            w2=other,
            m=random.choice(self._messages),
            j=random.choice(self._lines),
            h=random.choice(self._headers or self._lines),
            n=number,
            t=time,
            d=date,
            l=random.choice(_LEVELS),
            i=random.choice(_INSTRUCTIONS.split()),
        )

    def _one_of(self, *forms: str) -> str:
        return self._filled(self._random.choice(forms))

    def _exception(self) -> str:
        start = self._random.choice(["", "", 'Exception in thread "main" ', "Caused by: "])
        return start + self._one_of(
            "{e}", "{e}: {m}", "{e}: {c}", "{e}: {m} '{w}' ({c})", "{e}: {m}; {e}: {m}"
        )

    def _frame(self) -> str:
        frame = self._one_of(
            "{c}.{w}({s}.java:{n})",
            "{c}$1.<init>({s}.java:{n})",
            "{c}.{w}(Unknown Source)",
            "{s}.main({s}.java:{n})",
        )
        return (
            self._one_of("\tat ", "\tat ", "at java.base/", "{d} {t} E/AndroidRuntime({n}): at ", "") + frame
        )

    def _log(self) -> str:
        return self._one_of(
            *("{d} {t}.{n} {l} {n} --- [main] {c} : {m}", "[{l}] {m}", "{l}: {m}", "{t},{n} {l} [{c}] {m}"),
            *(
                "{d} {t} D/{s}: {m}",
                "{t} [{w}-{n}] {l} {c} - {m} {w}={v}",
                "[{l}] +- {c}:{w}:jar:{n}:compile",
            ),
        )

    def _complaint(self) -> str:
        return self._one_of(
            "{s}.java:{n}: error: {m}\n        {j}\n            ^\n1 error",
            "{s}.java:{n}: error: cannot find symbol\n    {j}\n    ^\n  symbol: method {w2}()",
            "{p}.java:{n}: warning: {m}\n{j}\n     ^",
            "[ERROR] {p}.java:[{n},{n}] {m}",
            "The method {w}({s}) is undefined for the type {s}",
            "Cannot invoke {w}() on the type {s}: {m}",
        )

    def _instruction(self) -> str:
        return self._one_of(
            "{n}: {i}",
            "{n}: {i} #{n} // Method {p}.{w}:()V",
            "{h};\n  Code:\n    0: {i}\n    {n}: {i} #{n}\n    {n}: {i}",
            "{i} {n}",
        )
