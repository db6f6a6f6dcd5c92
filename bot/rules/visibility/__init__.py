"""What each audience may know, and the words that it reads."""
