"""Shots and what they do."""
