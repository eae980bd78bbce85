"""What an editor asks for, as plain data with no LSP in it."""
