"""Campaigns: what lasts between fights."""
