"""The autopilot and the forecast, built on the rules alone."""
