"""Flow analysis of typed code: reachability, definite assignment, final variables and exceptions."""
