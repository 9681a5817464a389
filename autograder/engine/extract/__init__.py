"""Finds each answer in a notebook's code, and the statements that it needs."""
