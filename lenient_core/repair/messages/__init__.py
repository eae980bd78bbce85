"""What is said of a mistake. `faults.py` has every sentence, and `builder.py` picks one for a step."""
