"""A file for each diagnostic on code that parses: its match, wording and fixes."""
