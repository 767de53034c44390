"""What the shipped data and the current workspace know: bugs, releases and API histories."""
