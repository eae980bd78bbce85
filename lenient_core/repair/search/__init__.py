"""The search for the cheapest series of changes after which a text parses."""
