"""The commands that make and prove a course."""
