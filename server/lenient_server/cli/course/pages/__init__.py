"""The pages of a course's result. Each is one file that loads nothing."""
