"""Files for Canvas, Moodle, nbgrader and Gradescope."""
