"""Step 6: results as pages, tables, terminal text and CI output."""
