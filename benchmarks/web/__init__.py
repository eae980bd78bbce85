"""The web page's size and speed."""
