"""Ships from outside: the catalogue, stock ships, ship files and Foundry exports."""
