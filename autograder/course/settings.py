"""svmlab.toml"""

import tomllib
import zoneinfo
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from autograder.errors import UserError

SETTINGS_FILE = "svmlab.toml"

Seconds = Annotated[float, Meta(gt=0, le=3600)]


class Limits(Struct, forbid_unknown_fields=True):
    cpu_seconds: Seconds = 5.0
    solver_cpu_seconds: Seconds = 30.0
    memory_mib: Annotated[int, Meta(ge=64, le=2**20)] = 2048

    @property
    def memory_bytes(self) -> int:
        return self.memory_mib * 2**20


class Libraries(Struct, forbid_unknown_fields=True):
    allowed: list[str] = field(default_factory=lambda: ["numpy", "scipy", "pandas"])
    their_dependencies: list[str] = field(default_factory=lambda: ["dateutil", "six", "pytz", "tzdata", "pyarrow"])
    compare_only: dict[str, str] = field(default_factory=lambda: {"sklearn": "scikit-learn"})
    preload: list[str] = field(
        default_factory=lambda: ["pandas", "scipy.optimize", "scipy.spatial.distance", "statistics"]
    )


class LessonSettings(Struct, forbid_unknown_fields=True):
    """Times stay as TOML gave them until record/lateness.py reads them."""

    points: dict[str, Annotated[float, Meta(ge=0, le=10**6)]] = {}
    void: list[str] = []
    due: Any = None
    extensions: dict[str, Any] = {}
    submitted: dict[str, Any] = {}


class Settings(Struct, forbid_unknown_fields=True):
    timezone: str | None = None
    late_percent_per_day: Annotated[float, Meta(ge=0, le=100)] = 0
    limits: Limits = field(default_factory=Limits)
    libraries: Libraries = field(default_factory=Libraries)
    lessons: dict[str, LessonSettings] = {}

    def lesson(self, name: str) -> LessonSettings:
        return self.lessons.get(name) or LessonSettings()

    def __post_init__(self) -> None:
        try:
            _ = self.timezone and zoneinfo.ZoneInfo(self.timezone)
        except (KeyError, ValueError, OSError):
            raise ValueError(f"timezone {self.timezone!r} is not a name such as 'Asia/Tokyo'") from None


def read_settings(path: Path) -> Settings:
    try:
        return msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), Settings, strict=False)
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8. Save it again in that encoding.") from None
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise UserError(f"{path}: {str(error).replace('`$.', '`')}") from None
