"""The language server (`lsp`) and the command line (`cli`) over `lenient_core`."""

NAME = "lenient-java"
__version__ = "0.2.0"
