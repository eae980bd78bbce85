"""The rules that declarations of classes and members must keep."""
