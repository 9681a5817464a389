"""Calls answers in a worker process, and sends back plain data."""
