"""What a handout installs."""

import re
from importlib import metadata

from autograder.authoring.contents import requirements

_STUDENT_LIBRARIES = (
    "babel",
    "click",
    "hypothesis",
    "ipykernel",
    "ipython",
    "jinja2",
    "jupyterlab",
    "matplotlib",
    "matplotlib-fontja",
    "msgspec",
    "numpy",
    "pandas",
    "psutil",
    "py-landlock",
    "pyseccomp",
    "pytest",
    "scikit-learn",
    "scipy",
    "tqdm",
    "wcwidth",
)
# Their version can change what an answer gives.
_PINNED = ("hypothesis", "numpy", "pandas", "scikit-learn", "scipy")
# Colab has its own notebook server and kernel, which must stay as they are.
_NOT_FOR_COLAB = ("ipykernel", "ipython", "jupyterlab")


def _pin(name: str) -> str:
    """The grader's version, under each Python that it was built for. Under another, pip could not install it."""
    major, minor, *_ = metadata.version(name).split(".")
    classifiers = "\n".join(metadata.metadata(name).get_all("Classifier", []))
    pythons = sorted(map(int, re.findall(r"Python :: 3\.(\d+)", classifiers)))
    marker = f"; python_version >= '3.{pythons[0]}' and python_version <= '3.{pythons[-1]}'" if pythons else ""
    return f"{name}=={major}.{minor}.*{marker}"


def for_students() -> list[str]:
    return [*requirements(*_STUDENT_LIBRARIES), *map(_pin, _PINNED)]


def for_colab() -> list[str]:
    """No pins: Colab has loaded its own NumPy before the first cell runs, and replacing it breaks the session."""
    return requirements(*(name for name in _STUDENT_LIBRARIES if name not in _NOT_FOR_COLAB))
