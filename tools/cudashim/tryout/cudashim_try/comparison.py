"""What every framework computes, and the check of its result against plain Python."""

from __future__ import annotations

from .run import FailureError

SIZE = 16
# The numbers are small and whole, so the result is exact even where a GPU multiplies with less precision.
MATRIX = [[float((3 * row + 5 * column) % 7) for column in range(SIZE)] for row in range(SIZE)]


def require_device(wanted: str, actual: str, why: str = "") -> None:
    if (wanted == "cpu") != ("cpu" in actual.lower()):
        raise FailureError(f"it computed on {actual}, and not on the {wanted.upper()}" + (why and f": {why}"))


def compare(results: dict[str, list[float]]) -> None:
    """Each result must be the square of MATRIX, row by row."""
    span = range(SIZE)
    square = [sum(MATRIX[row][k] * MATRIX[k][column] for k in span) for row in span for column in span]
    for operation, values in results.items():
        if len(values) != len(square) or not all(
            abs(values[i] - right) < 0.01 for i, right in enumerate(square)
        ):
            raise FailureError(f"its {operation} gave a wrong result, which differs from the CPU's")
