"""Step 4: compare plain results with the answer key, and say what went wrong. No student code runs here."""
