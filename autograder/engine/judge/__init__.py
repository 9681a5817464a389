"""Applies an exercise's criteria to plain results. No student code runs here."""
