"""For writing a check's `examples`."""

from typing import Any

import numpy as np


def case(**arguments: Any) -> dict[str, Any]:
    """Lists become arrays. Numbers, text and functions stay as they are."""
    return {name: np.array(value) if isinstance(value, list) else value for name, value in arguments.items()}
