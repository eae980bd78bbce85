"""Text that is not a whole file: fragments, the debris of copying, other languages, and Markdown."""
