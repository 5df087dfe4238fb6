"""How large an input may be. Each limit lies well above the largest public release."""

from lncgraph.errors import InputError

UNPACKED_BYTES = 32 * 2**30
PACKING_RATIO = 500  # real tables shrink at most about 50 times; a run of one byte, 1,000 times
PACKING_RATIO_FROM = 64 * 2**20  # smaller files may shrink as much as they like
LINE_CHARACTERS = 8 * 2**20
COLUMNS = 200_000
ROWS = 250_000_000
CELLS = 100_000_000  # of a table that is held whole
TERMS = 1_000_000
KEPT_BYTES = 3 * 2**30  # what is left of a file in memory once its other columns and rows are dropped
WORKBOOK_BYTES = 2**30  # unpacked; a workbook cannot be streamed
WORKBOOK_CELLS = 20_000_000
DOWNLOAD_BYTES = 16 * 2**30


def check(name: object, amount: float, limit: int, unit: str, advice: str) -> None:
    if amount > limit:
        raise InputError(f"{name} is past the limit of {limit:,} {unit}. {advice}")


def check_kept(name: object, size: int) -> None:
    check(name, size, KEPT_BYTES, "bytes of data in memory", "Keep only the rows you need.")
