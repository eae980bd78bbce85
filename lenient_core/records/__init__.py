"""All that is known of a text, as plain data: for data sets, harnesses, and the command line's JSON."""
