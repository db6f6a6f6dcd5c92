"""What only the GM does: any state can be set by hand."""
