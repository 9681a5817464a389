"""Step 6: hands grades on to an LMS, to nbgrader or to Gradescope."""
