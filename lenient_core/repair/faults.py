"""Everything that repair can find wrong, and the only place that words it.

`$old` is the code that a change is about, and `$new` what it writes. A fault without a title of its own gets
a plain one, such as "Insert `;`".
"""

from collections.abc import Mapping
from enum import Enum
from string import Template

from lenient_core.diagnostics.codes import Code

_SIZE = "the size of an array goes after `new`, not into its declaration"
_SIZED_LIST = "an array with a list of values takes its size from them"
_CONFLICT = "a merge left two versions of this code; keep the right one"
_ESCAPE = "$escape is not an escape; for a backslash, write `\\\\`"
_NO_CATCH = "this `try` needs a `catch` or a `finally` after its block"
_OUTSIDE_CLASS = "a method or field must stand inside a class"
_OUTSIDE_METHOD = "a statement must stand inside a method or an initializer block"
_CHANGE = "Change $old to $new"
_ENCLOSE = "Insert `(` and `)`"
_JAVA_WAY = "Write it the Java way"


class Fault(Enum):
    def __init__(self, code: Code, message: str, title: str = "") -> None:
        self.code, self._message, self._title = code, Template(message), Template(title)

    def message(self, details: Mapping[str, str]) -> str:
        return self._message.substitute(details)

    def title(self, details: Mapping[str, str]) -> str:
        return self._title.substitute(details)

    # Lost tokens
    NO_SEMICOLON = Code.MISSING_SEMICOLON, "this $statement needs a `;` at its end"
    NO_FOR_SEMICOLON = Code.MISSING_SEMICOLON, "the three parts of a `for` loop are separated by `;`"
    NO_TOKEN = Code.MISSING_TOKEN, "this $construct needs $new here"
    NO_COMMA = Code.MISSING_TOKEN, "a `,` is missing between these two"
    NO_PLUS = Code.MISSING_TOKEN, "a `+` is missing between these two parts"
    NO_DOT = Code.MISSING_TOKEN, "a `.` is missing between these two names"
    NO_EQUALS = Code.MISSING_TOKEN, "an `=` is missing before this value"
    NO_TIMES = Code.MISSING_TOKEN, "Java multiplies only where there is a `*`", "Insert `*`"
    LETTER_TIMES = Code.FOREIGN_SYNTAX, "Java multiplies with `*`, not with `x`", "Change `x` to `*`"
    NO_AT = Code.MISSING_TOKEN, "an annotation starts with `@`"
    NO_IF = Code.MISSING_TOKEN, "an `else` takes no condition of its own; write `else if`"
    NO_NEW = Code.MISSING_TOKEN, "an object is created with `new`"
    NO_CASE = Code.MISSING_TOKEN, "a label in a `switch` starts with `case`", "Insert `case`"
    NO_RETURN = Code.MISSING_TOKEN, "this value needs a `return` before it"
    NO_VALUE = Code.MISSING_TOKEN, "a value is missing before $old"
    DANGLING = Code.STRAY_TEXT, "nothing follows this $old", "Remove $old"
    NO_STEP = Code.MISSING_TOKEN, "a `for` loop has a third part, its step", "Insert $new"
    NO_WHILE = Code.MISSING_TOKEN, "a `do` loop needs `while (…);` after its body"
    WHILE_INSIDE = (
        Code.MISPLACED_CODE,
        "the `while (…);` of a `do` loop stands after its `}`",
        "Move it after the `}`",
    )
    NO_ARRAY_CREATION = (
        Code.MISSING_TOKEN,
        "outside a declaration, a list of values needs `new` and the array's type before it",
        "Insert $new",
    )
    NO_RETURN_TYPE = Code.MISSING_TYPE, "the method $old needs a return type, or `void` if it returns nothing"
    NO_TYPE = Code.MISSING_TYPE, "the declaration of $old needs a type before the name"
    NO_TYPE_ARGUMENT = (
        Code.MISSING_TYPE,
        "a type is missing between `<` and `>`; only `new` may leave it out",
        "Remove `<>`",
    )
    NO_NAME = Code.MISSING_NAME, "this $construct needs a name here"
    NO_CATCH = Code.MISSING_CATCH, _NO_CATCH, "Add a `catch`"
    NO_FINALLY = Code.MISSING_CATCH, _NO_CATCH, "Add a `finally`"
    BARE_CATCH = (
        Code.MISSING_CATCH,
        "a `catch` names the type of the exception and a variable for it: `catch (Exception e)`",
        "Complete the `catch`",
    )
    UNFINISHED = Code.UNFINISHED, "this line is unfinished: $wanted comes next, after $last"

    # Brackets. Their code follows the kind of bracket.
    NEVER_CLOSED = Code.MISSING_BRACE, "this $construct's $opener$on_line is never closed"
    NEVER_OPENED = Code.MISSING_BRACE, "this $construct needs a $new here$to_match"
    EXTRA_CLOSER = Code.EXTRA_BRACE, "this $old has no $opener to close"
    EXTRA_OPENER = Code.EXTRA_BRACE, "this $old is one too many; nothing closes it"
    NO_BODY = Code.MISSING_BRACE, "this $construct needs a body between `{` and `}`"
    SEVERAL_STATEMENTS = (
        Code.MISSING_BRACE,
        "several statements follow here, so they need `{` and `}` around them",
        "Put them in `{` and `}`",
    )
    NO_ARGUMENT_LIST = Code.MISSING_PARENTHESIS, "this $construct needs `()`, even with nothing between them"
    BARE_ARGUMENTS = Code.MISSING_PARENTHESIS, "the arguments of a call stand between `(` and `)`", _ENCLOSE
    BARE_CAST = Code.MISSING_PARENTHESIS, "a cast has its type between `(` and `)`", _ENCLOSE
    WRONG_BRACKETS = Code.WRONG_TOKEN, "this must stand between `(` and `)`", "Use `(` and `)`"
    BARE_CONDITION = Code.MISSING_PARENTHESIS, "a condition must stand between `(` and `)`"

    # Stray and wrong tokens
    STRAY = Code.STRAY_TEXT, "$old does not belong here"
    STRAY_LINE = Code.STRAY_TEXT, "$old is unfinished, or does not belong here"
    WRITTEN_TWICE = Code.STRAY_TEXT, "$old is written twice"
    SEMICOLON_BEFORE_BODY = Code.STRAY_TEXT, "this `;` cuts the header off from its body"
    SEMICOLON_BEFORE_ELSE = Code.ELSE_WITHOUT_IF, "this `;` ends the `if`, so the `else` after it has no `if`"
    TYPE_IN_CALL = Code.STRAY_TEXT, "a call takes only values, so $old does not belong here"
    COMPARISON_IN_CASE = (
        Code.STRAY_TEXT,
        "a `case` takes a constant, and cannot compare with $old; for a range, use `if` and `else if`",
    )
    LOCAL_MODIFIER = Code.MISPLACED_MODIFIER, "a variable inside a method cannot be $old; only a field can"
    STRAY_MODIFIER = Code.MISPLACED_MODIFIER, "$old is not allowed here"
    MODIFIER_AFTER_TYPE = (
        Code.MISPLACED_MODIFIER,
        "words such as `public` and `static` stand before the type",
        "Move it before the type",
    )
    WRONG_TOKEN = Code.WRONG_TOKEN, "$old should be $new", _CHANGE
    WRONG_FOR_SEPARATOR = (
        Code.WRONG_TOKEN,
        "the three parts of a `for` loop are separated by `;`, not by $old",
    )
    WRONG_LOOP = (
        Code.WRONG_TOKEN,
        "a `for` loop has three parts, and a `while` loop only a condition",
        _CHANGE,
    )
    LOST_SPACE = Code.WRONG_TOKEN, "a space is missing in $old"
    SPLIT_WORD = Code.WRONG_TOKEN, "$old should be $new, in one piece"
    DIAMOND_LAST = Code.WRONG_TOKEN, "the `<>` stands before the `()`", "Swap them"
    NO_CHANGE = Code.NOT_A_STATEMENT, "$old changes nothing by itself; $new changes the variable"
    COMPARES_ONLY = (
        Code.NOT_A_STATEMENT,
        "`==` only compares, which does nothing by itself; `=` assigns",
        "Change `==` to `=`",
    )
    MISSPELLED = Code.MISSPELLED_KEYWORD, "$old should be the keyword $new"
    MISCASED = (
        Code.MISSPELLED_KEYWORD,
        "$old should be the keyword $new: Java tells capitals from small letters",
    )

    # Names
    CONSTRUCTOR_NAME = (
        Code.CONSTRUCTOR_NAME,
        "a constructor has the name of its class, $new, but this is $old",
    )
    CLASS_NAME = Code.CONSTRUCTOR_NAME, "this class is named $old, but its constructor $new"
    RESERVED_WORD = (
        Code.RESERVED_WORD,
        "$old is a reserved word, so it cannot be a name",
        "Rename $old to $new",
    )
    RESERVED_MEMBER = (
        Code.RESERVED_WORD,
        "$old is a reserved word, so no method or field has that name",
        _CHANGE,
    )
    DIGIT_FIRST = Code.BAD_NAME, "$old starts with a digit, which a name cannot", "Rename $old to $new"
    SPACE_IN_NAME = Code.BAD_NAME, "$old has a space, which a name cannot have", "Rename $old to $new"
    HYPHEN = Code.BAD_NAME, "$old has a `-`, which a name cannot have", "Rename $old to $new"

    # Literals and characters
    UNCLOSED_STRING = Code.UNCLOSED_STRING, 'this string is never closed; it needs a `"`', 'Insert `"`'
    UNOPENED_STRING = Code.UNCLOSED_STRING, 'this string lacks its opening `"`', 'Insert `"`'
    STRING_OVER_LINES = (
        Code.UNCLOSED_STRING,
        "a string must end on the line where it starts",
        "Join the lines with `+`",
    )
    UNCLOSED_CHARACTER = (
        Code.UNCLOSED_STRING,
        "this `char` needs a `'` at each end",
        "Put it between `'` and `'`",
    )
    STRAY_QUOTE = Code.STRAY_TEXT, "this $old does not belong here", "Remove $old"
    STRAY_BACKTICKS = Code.STRAY_TEXT, "Java has no use for backticks", "Remove the backticks"
    NO_QUOTES = Code.WRONG_QUOTES, 'text to print stands between `"` and `"`', "Put it in quotes"
    QUOTED_NUMBER = Code.WRONG_QUOTES, "a number has no quotes around it", "Remove the quotes"
    UNCLOSED_TEXT_BLOCK = Code.UNCLOSED_STRING, "this text block is never closed", 'Insert `"""`'
    INNER_QUOTES = (
        Code.WRONG_QUOTES,
        'a `"` inside a string needs a `\\` before it',
        "Escape the inner quotes",
    )
    STRING_QUOTES = (
        Code.WRONG_QUOTES,
        'a string needs a straight double quote, `"`, at each end',
        "Use double quotes",
    )
    CHARACTER_QUOTES = (
        Code.WRONG_QUOTES,
        "a `char` needs a straight single quote, `'`, at each end",
        "Use single quotes",
    )
    EMPTY_CHARACTER = Code.WRONG_QUOTES, "a `char` holds exactly one character", "Make it a space"
    LONG_CHARACTER = Code.WRONG_QUOTES, "a `char` holds exactly one character", "Keep the first"
    TEXT_BLOCK_START = (
        Code.WRONG_QUOTES,
        'a text block starts on the line after its `"""`',
        "Start a new line",
    )
    TRIPLE_QUOTES = Code.WRONG_QUOTES, 'a string on one line has one `"` at each end', 'Use one `"`'
    LONE_BACKSLASH = Code.BAD_ESCAPE, _ESCAPE, "Double the backslash"
    NEEDLESS_BACKSLASH = Code.BAD_ESCAPE, _ESCAPE, "Remove the backslash"
    ESCAPED_END = (
        Code.BAD_ESCAPE,
        "this `\\` escapes the closing quote; write it twice",
        "Double the backslash",
    )
    UNESCAPED_CHARACTER = Code.BAD_ESCAPE, "as a `char`, `\\` and `'` need a `\\` before them", "Insert `\\`"
    ESCAPE_IN_COMMENT = (
        Code.BAD_ESCAPE,
        "`\\u` starts a Unicode escape even in a comment, and needs four hex digits",
        "Double the backslash",
    )
    LOOSE_UNDERSCORE = Code.BAD_NUMBER, "$old may have a `_` only between digits", _CHANGE
    NOT_OCTAL = Code.BAD_NUMBER, "$old starts with 0, so it is octal, and that has no digit 8 or 9", _CHANGE
    BEYOND_INT = Code.BAD_NUMBER, "$old is too large for an `int`; a `long` ends in `L`", _CHANGE
    BEYOND_INT_VARIABLE = (
        Code.BAD_NUMBER,
        "$old is too large for an `int`; a `long` ends in `L`",
        f"{_CHANGE} and `int` to `long`",
    )
    BEYOND_LONG = Code.BAD_NUMBER, "$old is too large even for a `long`", _CHANGE
    BEYOND_FLOAT = Code.BAD_NUMBER, "$old does not fit in a `float`", _CHANGE
    FOREIGN_SUFFIX = Code.BAD_NUMBER, "$old has an ending that Java lacks", _CHANGE
    FRACTIONAL_LONG = Code.BAD_NUMBER, "$old is not a whole number, so it cannot end in `L`", _CHANGE
    GROUPED_DIGITS = Code.BAD_NUMBER, "digits are grouped with `_` in Java, not with `,`", "Change `,` to `_`"
    CURRENCY = Code.BAD_NUMBER, "a number has no sign of a currency", "Remove `$$`"
    PERCENT = Code.BAD_NUMBER, "`%` gives a remainder; for a percentage, divide by 100", "Divide by `100.0`"
    DECIMAL_COMMA = Code.BAD_NUMBER, "the decimal mark is `.` in Java, not `,`", "Change `,` to `.`"
    ODD_SPACE = (
        Code.WRONG_CHARACTER,
        "Java does not allow this invisible character, $character",
        "Use plain spaces",
    )
    INVISIBLE = (
        Code.WRONG_CHARACTER,
        "Java does not allow this invisible character, $character",
        "Remove the invisible characters",
    )
    LOOK_ALIKE = Code.WRONG_CHARACTER, "$old is $character, which only looks like $new", _CHANGE

    # Comments and merges
    UNCLOSED_COMMENT = Code.UNCLOSED_COMMENT, "this comment is never closed", "Insert `*/`"
    SWALLOWED_CODE = (
        Code.UNCLOSED_COMMENT,
        "the comment before this lacks its `*/`, and so it hides some code",
        "Insert `*/`",
    )
    NESTED_COMMENT = (
        Code.UNCLOSED_COMMENT,
        "comments do not nest: the first `*/` has ended this one",
        "Remove the inner `*/`",
    )
    UNOPENED_COMMENT = Code.MISSING_COMMENT_MARK, "this comment lacks its opening `/*`", "Insert `/*`"
    STRAY_COMMENT_END = Code.STRAY_TEXT, "this `*/` closes no comment", "Remove `*/`"
    REMARK = Code.MISSING_COMMENT_MARK, "this is not Java; if it is a remark, it must be a comment"
    NOTES = (
        Code.MISSING_COMMENT_MARK,
        "this is not Java; if these are notes, they must be comments",
        "Make them comments",
    )
    KEEP_OURS = Code.MERGE_CONFLICT, _CONFLICT, "Keep our version"
    KEEP_THEIRS = Code.MERGE_CONFLICT, _CONFLICT, "Keep their version"
    KEEP_BOTH = Code.MERGE_CONFLICT, _CONFLICT, "Keep both versions"
    HUNK_HEADER = Code.MERGE_CONFLICT, "this line was copied from a diff, and is not Java", "Remove the line"
    MERGE_MARKER = Code.MERGE_CONFLICT, "a merge left this marker behind", "Remove the marker"

    # Code in the wrong place
    LATE_IMPORT = (
        Code.MISPLACED_CODE,
        "an `import` line must stand above the first class",
        "Move it to the top",
    )
    LATE_PACKAGE = Code.MISPLACED_CODE, "a `package` line must stand first in its file", "Move it to the top"
    IMPORT_OF_PACKAGE = (
        Code.MISSING_TOKEN,
        "an import names a class, or ends in `.*` for a whole package",
        "Add `.*`",
    )
    IMPORT_WITHOUT_PACKAGE = Code.STRAY_TEXT, "a class with no package is not imported", "Remove the import"
    SECOND_IMPORT = Code.MISPLACED_CODE, "this is imported already", "Remove it"
    SECOND_PACKAGE = Code.MISPLACED_CODE, "a file has only one `package` line", "Remove it"
    AFTER_CLASS = Code.MISPLACED_CODE, _OUTSIDE_CLASS, "Move it into the class above"
    WITHOUT_CLASS = Code.MISPLACED_CODE, _OUTSIDE_CLASS, "Put it in a class $new"
    NESTED_METHOD = (
        Code.MISPLACED_CODE,
        "a method cannot be declared inside another method",
        "Move it out of the method",
    )
    AFTER_METHOD = Code.STATEMENT_OUTSIDE_METHOD, _OUTSIDE_METHOD, "Move it into the method above"
    WITHOUT_METHOD = Code.STATEMENT_OUTSIDE_METHOD, _OUTSIDE_METHOD, "Put it in a method"
    WITHOUT_INITIALIZER = Code.STATEMENT_OUTSIDE_METHOD, _OUTSIDE_METHOD, "Put them in an initializer block"

    # Habits from other languages
    FOREIGN_WORD = Code.FOREIGN_SYNTAX, "Java writes $new for $old", _CHANGE
    FOREIGN_WORDS = Code.FOREIGN_SYNTAX, "Java writes $new for $old", _JAVA_WAY
    HASH_COMMENT = (
        Code.FOREIGN_SYNTAX,
        "a comment starts with `//` in Java, not with `#`",
        "Change `#` to `//`",
    )
    FOREIGN_FUNCTION = (
        Code.FOREIGN_SYNTAX,
        "a method starts with the type that it returns, and each parameter with its own type",
        _JAVA_WAY,
    )
    DEFAULT_ARGUMENT = (
        Code.FOREIGN_SYNTAX,
        "a parameter cannot have a default value; write a second method that passes it",
        "Remove the default value",
    )
    LIST_IN_BRACKETS = (
        Code.FOREIGN_SYNTAX,
        "a list of values is written as an array, such as `new int[] {1, 2}`",
        "Make it an array",
    )
    CLASS_AS_TYPE = (
        Code.STRAY_TEXT,
        "a type between `<` and `>` is written without `.class`",
        "Remove `.class`",
    )
    TYPE_LAST = Code.FOREIGN_SYNTAX, "the type of a variable stands before its name", _JAVA_WAY
    FOREIGN_COUNTING = (
        Code.FOREIGN_SYNTAX,
        "a counting loop is written `for (int i = 0; i < n; i++)`",
        _JAVA_WAY,
    )
    FOREIGN_FOR_EACH = (
        Code.FOREIGN_SYNTAX,
        "a loop over items is written `for (Type item : items)`",
        _JAVA_WAY,
    )
    FOREIGN_PARENTS = (
        Code.FOREIGN_SYNTAX,
        "a class names its parent after `extends`, and its interfaces after `implements`",
        _JAVA_WAY,
    )
    FOREIGN_LIST = Code.FOREIGN_SYNTAX, "the values of an array stand between `{` and `}`", "Use braces"
    COLON_BLOCK = (
        Code.FOREIGN_SYNTAX,
        "a block stands between `{` and `}` in Java, not after a `:`",
        _JAVA_WAY,
    )
    COLON_CONDITION = (
        Code.MISSING_PARENTHESIS,
        "a condition must stand between `(` and `)`",
        "Put the condition in parentheses",
    )
    TEMPLATE = Code.FOREIGN_SYNTAX, "`$${…}` is a template's blank, and no Java", "Keep only the name"
    POWER = Code.FOREIGN_SYNTAX, "Java has no `**`; `Math.pow` gives a power, as a `double`", "Use `Math.pow`"
    STRING_TEMPLATE = (
        Code.FOREIGN_SYNTAX,
        "Java has no string templates; join the parts with `+`",
        "Join the parts with `+`",
    )
    SIZE_WITHOUT_NEW = Code.ARRAY_SIZE, _SIZE, "Create the array with `new`"
    SIZE_IN_TYPE = Code.ARRAY_SIZE, _SIZE, "Remove the size"
    SIZES_WITH_COMMA = Code.ARRAY_SIZE, "each size of an array has its own `[` and `]`", "Write `][`"
    VALUES_AS_SIZE = Code.ARRAY_SIZE, "the values of an array stand between `{` and `}`", "Use `[] {` and `}`"
    SIZE_WITH_VALUES = Code.ARRAY_SIZE, _SIZED_LIST, "Remove the size"
    SIZE_IN_PARENTHESES = (
        Code.ARRAY_SIZE,
        "the size of a new array stands between `[` and `]`",
        "Use `[` and `]`",
    )

    # The rules of the grammar that code can break, named as the parser names them
    NOT_A_STATEMENT = (
        Code.NOT_A_STATEMENT,
        "this does nothing by itself; a statement must assign, call a method or create an object",
    )
    ELSE_WITHOUT_IF = (
        Code.ELSE_WITHOUT_IF,
        "this `else` has no `if`; it must come right after the one statement or block of an `if`",
    )
    CATCH_WITHOUT_TRY = Code.MISPLACED_CODE, "a `catch` or `finally` must come right after a `try` block"
    CASE_OUTSIDE_SWITCH = Code.MISPLACED_CODE, "a `case` must stand directly inside a `switch`"
    DECLARATION = Code.MISPLACED_CODE, "this must stand inside a class"
    MEMBER = Code.MISPLACED_CODE, "only fields, methods and classes can stand directly in a class"
    DECLARATION_NOT_ALLOWED = Code.MISPLACED_CODE, "a declaration here needs `{` and `}` around it"
    INITIALIZER_NOT_ALLOWED = Code.MISPLACED_CODE, "this kind of type cannot have a block of its own"
    RECORD_FIELD = Code.MISPLACED_CODE, "the fields of a record go into its header, unless they are `static`"
    TRY_WITHOUT_CATCH = Code.MISSING_CATCH, _NO_CATCH
    REPEATED_MODIFIER = Code.MISPLACED_MODIFIER, "this modifier is written twice"
    MODIFIER_NOT_ALLOWED = Code.MISPLACED_MODIFIER, "a parameter or local variable can only be `final`"
    RETURN_TYPE = Code.MISSING_TYPE, "a method needs a return type, and a constructor the name of its class"
    RESTRICTED_TYPE = Code.RESERVED_WORD, "`var`, `record`, `yield` and their like cannot name a type here"
    RESTRICTED_NAME = (
        Code.RESERVED_WORD,
        "a method named `yield` must be called with a name and `.` before it",
    )
    SIZED_ARRAY_INITIALIZER = Code.ARRAY_SIZE, _SIZED_LIST
    ARRAY_DIMENSION = Code.ARRAY_SIZE, "a new array needs a size, or a list of values"
    TYPE_AS_VALUE = Code.SYNTAX, "a type stands here, where a value is needed"
    METHOD_BODY = Code.SYNTAX, "this method needs a body between `{` and `}`"
    ENUM_SEPARATOR = Code.SYNTAX, "an enum has `,` between its constants and `;` after the last"
    SWITCH_RULE_BODY = Code.SYNTAX, "after `->` comes one expression, a `throw`, or a block"
    MIXED_LAMBDA_PARAMETERS = Code.SYNTAX, "either all parameters of a lambda have `var`, or none"
    RESOURCE = Code.SYNTAX, "a resource of a `try` must be a variable or its declaration"
    CONSTANT = Code.SYNTAX, "the value in an annotation must be a constant"
    MODULE_DIRECTIVE = (
        Code.SYNTAX,
        "a module holds only `requires`, `exports`, `opens`, `uses` and `provides`",
    )

    # What nothing repairs
    UNEXPECTED = Code.SYNTAX, "$wanted should come here, but there is $old"
    UNEXPECTED_END = Code.SYNTAX, "$wanted should come here, but the text ends"
    TOO_MANY = Code.TOO_MANY_ERRORS, "$first; the text from here on is not checked"


def broken_rule(expected: str) -> Fault | None:
    """The fault for what the parser expected, where that names a rule of the grammar."""
    return Fault.__members__.get(expected.upper().replace("-", "_"))
