"""Converts the lenient tree to javalang's nodes. Only the conversion itself imports javalang."""
