"""Ships as the SW5e module for Foundry VTT stores them, as `starship` actors or as `vehicle` ones."""
