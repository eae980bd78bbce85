"""The classes of the JDK and of jars, as files that an editor can open."""
