"""Builds the downloads that need nothing installed: an archive and a VS Code extension for each platform."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
