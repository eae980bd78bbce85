"""Takes out of a snippet what is not code: the debris of copying, placeholders and prose."""
