"""What the app gets from a web page."""
