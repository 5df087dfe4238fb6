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
    if most is not None and len(words) > most + 1:
        words[most:] = [f"{len(words) - most:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def percent(share: float) -> str:
    """Round down, so that "above 100% of them" is never said."""
    return f"{int(100 * share)}%"


def lower_first(text: str) -> str:
    """Return a title as it stands within a sentence. "GO terms" keeps its capitals."""
    return text if text[1:2].isupper() else text[:1].lower() + text[1:]


def ordinal(place: int) -> str:
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place:,}{ending}"


def cut(label: str, letters: int) -> str:
    return label if len(label) <= letters else label[: letters - 1] + "…"
