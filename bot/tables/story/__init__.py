"""A fight or a campaign looked back on, as far as everyone may know it."""
