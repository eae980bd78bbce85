"""Every diagnostic code. Codes are public: add new ones, and never rename one. A TOML file explains each."""

from enum import StrEnum


class Code(StrEnum):
    # Callers have always been given plain strings, and may print them in a list.
    __repr__ = str.__repr__

    # Syntax errors
    MISSING_SEMICOLON = "missing-semicolon"
    MISSING_BRACE = "missing-brace"
    MISSING_PARENTHESIS = "missing-parenthesis"
    MISSING_BRACKET = "missing-bracket"
    EXTRA_BRACE = "extra-brace"
    EXTRA_PARENTHESIS = "extra-parenthesis"
    EXTRA_BRACKET = "extra-bracket"
    MISSING_TOKEN = "missing-token"
    WRONG_TOKEN = "wrong-token"
    STRAY_TEXT = "stray-text"
    NOT_A_STATEMENT = "not-a-statement"
    ELSE_WITHOUT_IF = "else-without-if"
    MISSING_CATCH = "missing-catch"
    MISSING_TYPE = "missing-type"
    MISSING_NAME = "missing-name"
    MISSPELLED_KEYWORD = "misspelled-keyword"
    RESERVED_WORD = "reserved-word"
    BAD_NAME = "bad-name"
    CONSTRUCTOR_NAME = "constructor-name"
    MISPLACED_MODIFIER = "misplaced-modifier"
    MISPLACED_CODE = "misplaced-code"
    STATEMENT_OUTSIDE_METHOD = "statement-outside-method"
    FRAGMENT = "fragment"
    ARRAY_SIZE = "array-size"
    FOREIGN_SYNTAX = "foreign-syntax"
    UNCLOSED_STRING = "unclosed-string"
    WRONG_QUOTES = "wrong-quotes"
    BAD_ESCAPE = "bad-escape"
    BAD_NUMBER = "bad-number"
    WRONG_CHARACTER = "wrong-character"
    UNCLOSED_COMMENT = "unclosed-comment"
    MISSING_COMMENT_MARK = "missing-comment-mark"
    MERGE_CONFLICT = "merge-conflict"
    UNFINISHED = "unfinished"
    SYNTAX = "syntax"
    TOO_MANY_ERRORS = "too-many-errors"

    # Compile errors about names

    # Compile errors about types
    INCOMPATIBLE_TYPES = "incompatible-types"
    BAD_OPERANDS = "bad-operands"
    WRONG_ARGUMENTS = "wrong-arguments"
    WRONG_KIND_OF_VALUE = "wrong-kind-of-value"
    IMPOSSIBLE_CAST = "impossible-cast"
    WRONG_TYPE_ARGUMENTS = "wrong-type-arguments"
    NOT_A_VARIABLE = "not-a-variable"
    UNINFERABLE_VARIABLE = "uninferable-variable"

    # Compile errors about flow and classes
    MISSING_RETURN = "missing-return"
    UNEXPECTED_RESULT = "unexpected-result"
    UNREACHABLE_CODE = "unreachable-code"
    MISPLACED_JUMP = "misplaced-jump"
    MISSING_CASE = "missing-case"
    NOT_INITIALIZED = "not-initialized"
    FINAL_ASSIGNED = "final-assigned"
    CHANGING_CAPTURE = "changing-capture"
    DECLARED_TWICE = "declared-twice"
    UNREPORTED_EXCEPTION = "unreported-exception"
    USELESS_CATCH = "useless-catch"
    NOT_IMPLEMENTED = "not-implemented"
    OVERRIDES_NOTHING = "overrides-nothing"
    BAD_OVERRIDE = "bad-override"
    BAD_SUPERTYPE = "bad-supertype"
    MISSING_SUPER = "missing-super"
    NOT_INSTANTIABLE = "not-instantiable"
    METHOD_BODY = "method-body"
    ILLEGAL_MODIFIER = "illegal-modifier"

    # Warnings
    MISSPELLED_WORD = "misspelled-word"
    EMPTY_BODY = "empty-body"
    ASSIGNMENT_IN_CONDITION = "assignment-in-condition"
    PRIMITIVE_TYPE_ARGUMENT = "primitive-type-argument"
    CLASS_FILE_NAME = "class-file-name"

    # Information
    MISSING_IMPORT = "missing-import"
    UNDECLARED_VARIABLE = "undeclared-variable"
    NOT_JAVA = "not-java"
    LIMIT = "limit"

    # Hints
    ELLIPSIS = "ellipsis"
    PLACEHOLDER = "placeholder"
    NO_SEMICOLON = "no-semicolon"
    SIGNATURE = "signature"
    OPEN_START = "open-start"
    OPEN_END = "open-end"
    STRAY_CLOSER = "stray-closer"
    PROSE = "prose"
    DEBRIS = "debris"
