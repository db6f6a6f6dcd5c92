"""What Discord shows: cards, controls and pictures, and the one place that replies."""
