"""What a project's build says of its sources. Build files are data: nothing is run or downloaded."""
