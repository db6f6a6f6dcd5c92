"""The ships of a server: finding, editing, crewing and fielding them."""
