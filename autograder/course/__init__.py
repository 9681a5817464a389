"""A course folder: its settings, its lessons, and the cases and answers that checks use."""
