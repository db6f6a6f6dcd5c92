"""Taking orders, playing them when their moment comes, and the deadline."""
