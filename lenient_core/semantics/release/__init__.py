"""The release of Java: which one holds, and what syntax it lacks."""
