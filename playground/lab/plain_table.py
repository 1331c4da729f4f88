"""As much of a DataFrame and a Series as measures and intervals use, for where there is no pandas."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin


class Index(list[Any]):
    def intersection(self, other: Iterable[Any]) -> "Index":
        return Index(sorted(set(self) & set(other)))


class Column(NDArrayOperatorsMixin):
    """A value for each of some games. Its operators are NumPy's, and `index` has the games' numbers."""

    def __init__(self, values: Any, index: Any) -> None:
        self.values, self.index, self.dtype = values, index, values.dtype

    @classmethod
    def of(cls, values: Sequence[Any], index: Any) -> "Column":
        """A column of these values.

        As in pandas, a gap among numbers is NaN, and among anything else stays None.
        """
        kinds = {type(value) for value in values}
        if kinds - {type(None)} and kinds <= {int, float, type(None)}:
            return cls(np.array(values, np.int64 if kinds == {int} else float), index)
        return cls(np.fromiter(values, bool if kinds == {bool} else object, len(values)), index)

    def __array_ufunc__(self, function: Any, method: str, *operands: Any) -> "Column":
        columns = [each for each in operands if isinstance(each, Column)]
        if method != "__call__" or not all(np.array_equal(each.index, self.index) for each in columns):
            raise ValueError("Without pandas, a measure combines only columns of the same games.")
        with np.errstate(all="ignore"):
            values = function(*(each.values if isinstance(each, Column) else each for each in operands))
        return Column(values, self.index)

    def __eq__(self, other: object) -> Any:
        """Compare each value. Unlike NumPy's function, its operator compares numbers with text."""
        return Column(self.values == (other.values if isinstance(other, Column) else other), self.index)

    def __ne__(self, other: object) -> Any:
        return ~(self == other)

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, chosen: "Column") -> "Column":
        return self.at(chosen.index[chosen.values])

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"A measure's .{name} needs pandas, which is not here")

    def at(self, numbers: Any) -> "Column":
        kept = np.isin(self.index, numbers)
        return Column(self.values[kept], self.index[kept])

    def isna(self) -> "Column":
        return Column((self.values != self.values) | np.equal(self.values, np.array(None)), self.index)

    def notna(self) -> "Column":
        return ~self.isna()  # type: ignore[no-any-return]

    def isin(self, wanted: Collection[Any]) -> "Column":
        return Column(np.array([value in wanted for value in self.values.tolist()], bool), self.index)

    def map(self, meanings: Mapping[Any, Any]) -> "Column":
        return Column.of([meanings.get(value) for value in self.values.tolist()], self.index)

    def dropna(self) -> "Column":
        return self[self.notna()]

    def infer_objects(self) -> "Column":
        return Column.of(self.values.tolist(), self.index)

    def astype(self, kind: type) -> "Column":
        return Column(self.values.astype(kind), self.index)

    def abs(self) -> "Column":
        return Column(np.abs(self.values), self.index)

    def unique(self) -> list[Any]:
        return list(dict.fromkeys(self.values.tolist()))

    def nunique(self) -> int:
        return len(self.dropna().unique())

    def sum(self) -> Any:
        return self.dropna().values.sum()

    def mean(self) -> Any:
        return self.dropna().values.mean()

    def std(self, ddof: int = 1) -> Any:
        return self.dropna().values.std(ddof=ddof)

    def corr(self, other: "Column") -> Any:
        return np.corrcoef(self.values, other.values)[0, 1]

    def align(self, other: "Column", join: str) -> tuple["Column", "Column"]:
        """Both columns, on the games that both have."""
        return self.at(other.index), other.at(self.index)

    def equals(self, other: "Column") -> bool:
        return np.array_equal(self.index, other.index) and np.array_equal(self.values, other.values)


class PlainTable:
    def __init__(self, columns: Mapping[str, Sequence[Any]], numbers: Iterable[int]) -> None:
        self._columns = columns
        self.index, self.columns = Index(numbers), Index(columns)
        self.empty = not self.index

    def reindex(self, numbers: Sequence[int]) -> "PlainTable":
        place = {number: row for row, number in enumerate(self.index)}
        columns = {name: [values[place[n]] for n in numbers] for name, values in self._columns.items()}
        return PlainTable(columns, numbers)

    def __len__(self) -> int:
        return len(self.index)

    def __contains__(self, name: str) -> bool:
        return name in self._columns

    def __getitem__(self, name: str) -> Column:
        return Column.of(self._columns[name], np.array(self.index))

    def __getattr__(self, name: str) -> Column:
        if name not in self:
            raise AttributeError(f"The games have no column {name}, and pandas' methods are not here")
        return self[name]
