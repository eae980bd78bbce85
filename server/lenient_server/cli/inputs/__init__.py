"""From the paths on the command line to texts, and back to bytes."""
