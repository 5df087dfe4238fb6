"""Numbers and lists as they read in a sentence."""

from collections.abc import Iterable


def number(value: float) -> str:
    """Return a number with the few digits that a reader needs."""
    size = abs(value)
    if 1000 <= size < 1e15:
        return f"{value:,.0f}"
    if 10 <= size < 1000:
        return f"{value:.1f}"
    return f"{value:.3f}" if value == 0 or 0.01 <= size < 10 else f"{value:.1e}"


def counted(count: int, noun: str) -> str:
    """Return "1 paper" or "1,200 papers"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[str], most: int | None = None) -> str:
    """Return "A, B and C", or "A, B and 5 more"."""
    words = list(items)
    if most is not None and len(words) > most:
        words[most:] = [f"{len(words) - most:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
