"""The weapon catalogue, stock ships, scenarios and rule pages, read as package resources."""
