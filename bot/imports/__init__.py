"""Reading what people write: files of ships, packs and scenarios, typed edits, and macros."""
