"""An export leaves out the students who sent nothing. The site's list of the class has them."""

import csv
import io
import re
from pathlib import Path

from lenient_core.text.decoding import NotTextError, decode
from lenient_server.cli.console import InputError, reason
from lenient_server.cli.course.export import Student
from lenient_server.cli.course.names import unused_name

_NAME_HEADINGS = ("student", "full name", "name", "first name", "last name")


def with_absent(students: list[Student], path: Path) -> list[Student]:
    """The column that holds most of the export's ids is that of the ids, whatever its heading."""
    try:
        text = decode(path.read_bytes()).text
        tables = [list(csv.reader(io.StringIO(text, newline=""), delimiter=one)) for one in ",;\t"]
    except NotTextError:
        raise InputError(f"{path} is not text; save it as CSV") from None
    except (OSError, csv.Error) as error:
        raise InputError(f"{path}: {reason(error)}") from None
    known = {one.id.casefold() for one in students}
    columns = [(rows, at) for rows in tables for at in range(max(map(len, rows), default=0))]
    found = [len(known & {_id(row, at).casefold() for row in rows}) for rows, at in columns]
    if not any(found):
        raise InputError(f"no column of {path} holds the export's ids, such as {students[0].id}")
    rows, column = columns[found.index(max(found))]
    first = next((at for at, row in enumerate(rows) if _id(row, column)), 0)
    headings = [one.strip().casefold() for one in rows[first]]
    named = [headings.index(one) for one in _NAME_HEADINGS if one in headings]
    named = named if "first name" in headings and "full name" not in headings else named[:1]
    absent, taken = [], {one.folder.casefold() for one in students}
    for row in rows[first + 1 :]:
        if (id_ := _id(row, column)) and id_.casefold() not in known:
            known.add(id_.casefold())
            name = " ".join(row[at].strip() for at in named if at < len(row)).strip()
            folder = unused_name(f"{name}_{id_}" if name else id_, taken)
            absent.append(Student(id_, name or id_, folder, []))
    return sorted([*students, *absent], key=lambda one: one.name.casefold())


def _id(row: list[str], column: int) -> str:
    """Moodle writes `Participant 1029`, Brightspace `#1029`, and a spreadsheet may save `1029.0`."""
    cell = row[column].strip() if column < len(row) else ""
    return re.sub(r"^(?:[^\W\d]+ (?=\d+$)|#)|(?<=\d)\.0+$", "", cell)
