"""Java's grammar as javac's parser reads it, in layers: reader, types, expressions, statements, declarations.

A rule carries the name that the Java Language Specification gives it. It either consumes its tokens and
records its node, or raises `Stuck`. No rule recovers: that is the repair layer's job.
"""
