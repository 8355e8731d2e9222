"""What the router knows of Chinese and English, whatever the catalogue."""
