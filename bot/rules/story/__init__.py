"""What happened in a fight, noted as it is played and counted afterwards."""
