"""`svmlab upgrade`: brings this release's lessons into a course, around the instructor's edits."""
