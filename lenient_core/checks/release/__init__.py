"""What the chosen release of Java lacks, and the older ways to write it."""

from lenient_core.checks.release import syntax  # noqa: F401
