"""Lets stock nbgrader commands and formgrader work in this folder."""

from pathlib import Path

c = get_config()  # noqa: F821
c.CourseDirectory.root = str(Path(__file__).resolve().parent)
c.CourseDirectory.course_id = "svmlab"
c.CourseDirectory.source_directory = "solutions"
c.CourseDirectory.release_directory = "assignments"
# nbgrader copies every other file of a lesson to the students, and these hold answers.
c.CourseDirectory.ignore = ["*.py", "*.pyc", "__pycache__", ".*", "feedback", "lessonkit", "locale", "wordings.json"]
# A test cell runs a solver's check twice, and each run may take the solvers' whole limit.
c.Execute.timeout = 120
