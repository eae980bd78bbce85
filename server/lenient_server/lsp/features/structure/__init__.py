"""The features that show a document's structure."""
