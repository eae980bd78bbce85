"""Speed and memory, beside the peers. docs/figures.md has the figures."""
