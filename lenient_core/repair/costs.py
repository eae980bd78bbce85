"""Every cost in repair. A cost is minus the log of a probability, so that the costs of changes add up."""

# What a change costs that a model is sure of. Of two explanations, the one with fewer mistakes is this much
# likelier.
CHANGE = 3.5

# How likely a rule's remedy is, beside such a change.
CERTAIN = 0.0
STRONG = 1.5
LIKELY = 2.5
EVEN = CHANGE
POSSIBLE = 5.0
UNLIKELY = 6.5
REMOTE = 10.0

# What is added to a change.
NEXT_CHOICE = 1.5
PER_TYPO = 2.0
PER_DROPPED_TOKEN = 0.5
GUESSED_NAME = 2.0
AGAINST_INDENTATION = 2.0
AGAINST_FILE_NAME = 4.0
JOINS_STATEMENTS = 7.0
DROPS_STATEMENT = 2.0
DROPS_DECLARATION = 7.0
PER_OPEN_BRACKET = 2.0
# Dropping the `}` then gives the same program, and authors do that several times as often.
OPTIONAL_BRACE = 2.0
# This is taken off a change that gives a word which the text already has.
KNOWN_WORD = 1.0
# For each thing in its result that the compiler would reject.
TYPE_ERROR = 11.0
UNKNOWN_NAME = 5.0
# For a place where a name or a value is missing, and nothing in the scope fits.
NO_WORD = 3.0
# As a fix, one way to finish a line is less likely than that the line is unfinished.
FINISHING = 4.0
GIVING_UP_A_LINE = 8.0
# A fix that costs this much more than the first is left out of the menu.
MENU_MARGIN = 9.0
# Dropping code from the tree, with no fix.
SKIP = 20.0

# The grammar search starts above anything that a model believes in. Then comes each action's rough share of
# real mistakes, relative to a lost `;`, and its distance from the failure.
GRAMMAR = 9.5
GRAMMAR_ACTIONS = {
    "insert ;": 0.0,
    "respell": 0.3,
    "insert }": 0.7,
    "delete": 0.8,
    "insert )": 1.0,
    "rename": 1.5,
    "insert {": 2.0,
    "insert (": 2.2,
    "insert ()": 2.3,
    "insert ,": 2.4,
    "replace ;": 2.5,
    "type": 2.6,
    "insert +": 2.7,
    **dict.fromkeys(
        ["split", "swap", "join", "delete 2", "insert ]", "insert =", "insert .", "insert >"], 3.3
    ),
    **dict.fromkeys(
        ["insert :", "insert {}", "replace ,", "replace )", "replace }", "replace :", "name"], 3.8
    ),
    **dict.fromkeys(["value", "delete 3", "insert return", "insert while", "replace ++", "increment"], 3.8),
}
# What the parser expected says which actions to try at the failure, beside the models' own.
EXPECTED_ACTIONS = {
    "expression": {"value": UNLIKELY},
    "type-as-value": {"untype": EVEN},
    "method-body": {"insert ;": POSSIBLE, "insert {}": UNLIKELY},
    "while": {"insert while": LIKELY},
}
PER_TOKEN_BACK = 0.6
SEMICOLON_INSIDE_LINE = 3.0
DROPPED_LINE = 3.0
