"""Loads a lesson's Python files, and the `lessonkit` that they import."""

import importlib.util
import linecache
import sys
import traceback
from pathlib import Path
from types import ModuleType

from autograder.common.errors import UserError
from autograder.common.messages import msg

KIT = "lessonkit"
# Where `svmlab upgrade` keeps other versions of the kit. Each has a list of the lessons that use it.
KIT_VERSIONS = f"{KIT}/versions"
KIT_USERS = "lessons.txt"

# The modules of each kit that has been set aside for another, by its folder.
_kits: dict[Path, dict[str, ModuleType]] = {}


def load_module(name: str, path: Path) -> ModuleType:
    if not path.is_file():
        raise UserError(msg("{path} is missing.", path=path))
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    # Functions travel to the worker as source, which must be that of this version of the file.
    linecache.checkcache(str(path))
    try:
        # Compiled here so that no __pycache__ with a private file's code is left in a course.
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except Exception as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        fields = {"path": path, "type": type(error).__name__, "error": error}
        if lines:
            raise UserError(msg("{path}, line {line}: {type}: {error}", line=lines[-1], **fields)) from error
        raise UserError(msg("{path}: {type}: {error}", **fields)) from error
    return module


def kit_of(root: Path, lesson: str) -> Path:
    lists = sorted(root.glob(f"{KIT_VERSIONS}/*/{KIT_USERS}"))
    return next((path.parent for path in lists if lesson in path.read_text("utf-8-sig").splitlines()), root / KIT)


def use_kit(folder: Path) -> None:
    """Makes `import lessonkit` mean this folder. After an upgrade, a course's lessons may need different ones."""
    start = folder / "__init__.py"
    current = getattr(sys.modules.get(KIT), "__file__", None)
    if current == str(start) or not start.exists():
        return
    loaded = {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] == KIT}
    if current:
        _kits[Path(current).parent] = loaded
    if folder in _kits:
        sys.modules.update(_kits[folder])
    else:
        load_module(KIT, start)
