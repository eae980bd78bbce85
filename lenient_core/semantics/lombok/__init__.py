"""What Lombok makes of a class and of its statements. `expansion` and `statements` are the ways in."""
