"""A DataFrame or Series argument as arrays and labels, which mean the same under every version of pandas."""

from typing import Any

import numpy as np


def _column_parts(column: Any) -> list[Any]:
    """The values of a Series or Index, and what it takes to restore its dtype."""
    import pandas as pd

    dtype = column.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        return [column.array.codes, [_column_parts(dtype.categories), dtype.ordered]]
    if isinstance(dtype, np.dtype):
        return [column.to_numpy(), "object" if dtype.kind == "O" else None]
    # Text is left to be whatever the reader's pandas makes of it.
    return [column.to_numpy(dtype=object, na_value=None), None if dtype.name == "str" else dtype.name]


def _column(values: np.ndarray, dtype: Any) -> Any:
    import pandas as pd

    if isinstance(dtype, list):
        categories, is_ordered = dtype
        return pd.Series(pd.Categorical.from_codes(values, pd.Index(_column(*categories)), is_ordered))
    return pd.Series(values.copy(), dtype=dtype)


def _index_parts(index: Any) -> list[Any]:
    import pandas as pd

    if isinstance(index, pd.RangeIndex):
        return [range(index.start, index.stop, index.step), list(index.names)]
    return [[_column_parts(index.get_level_values(level)) for level in range(index.nlevels)], list(index.names)]


def _index(levels: Any, names: list[Any]) -> Any:
    import pandas as pd

    if isinstance(levels, range):
        return pd.RangeIndex.from_range(levels, name=names[0])
    if len(levels) == 1:
        return pd.Index(_column(*levels[0]), name=names[0])
    return pd.MultiIndex.from_arrays([_column(*level) for level in levels], names=names)


def pandas_parts(table: Any) -> list[Any]:
    columns = [table] if table.ndim == 1 else [column for _, column in table.items()]
    name = table.name if table.ndim == 1 else None
    return [[_column_parts(column) for column in columns], [_index_parts(axis) for axis in table.axes], name]


def pandas_from_parts(columns: list[Any], axes: list[Any], name: Any) -> Any:
    import pandas as pd

    index, *headings = [_index(*axis) for axis in axes]
    if not headings:
        return _column(*columns[0]).set_axis(index).rename(name)
    frame = pd.DataFrame({at: _column(*column) for at, column in enumerate(columns)}, range(len(index)))
    return frame.set_axis(index).set_axis(headings[0], axis="columns")
