"""Every message that the bot shows, built from a view and never from the raw encounter."""
