"""Times svmlab against stock nbgrader. docs/measurements.md has the method and the figures."""
