"""What classes exist: the API index, class files, jars and a project's sources."""
