"""The features that reach into the other files of a project."""
