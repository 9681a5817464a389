"""The half of explaining that runs the student's code. It holds no answer, and cannot change a score."""
