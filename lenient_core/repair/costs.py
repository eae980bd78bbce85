"""What changes cost."""

LOST_AT_LINE_END = 3.0
REMOTE = 7.0
UNFINISHED = -1.0
UNFINISHED_AGAINST_LAYOUT = 5.0
UNFINISHED_BEFORE_SEMICOLON = 2.0
# As a fix, the completion of a line competes with giving the line up.
COMPLETION_AS_FIX = 4.0
GIVING_UP_A_LINE = 4.5
AGAINST_INDENTATION = 2.0
