"""Read a user's own table of names and the ids they stand for."""

from pathlib import Path

from lncgraph.errors import InputError
from lncgraph.loaders.headers import key
from lncgraph.loaders.tables import read_table


def read_mapping(path: Path) -> dict[str, str]:
    """Return name -> id. The columns are taken in that order unless a header says otherwise."""
    table = read_table(path)
    names = [key(name) for name in table.columns]
    if "name" in names and "id" in names:
        table = table.iloc[:, [names.index("name"), names.index("id")]]
    elif len(names) == 3 and not names[0]:  # row numbers
        table = table.iloc[:, 1:]
    if table.shape[1] != 2:
        raise InputError(f"{path} must have two columns, a name and its id, but has {table.shape[1]}.")
    mapping: dict[str, str] = {}
    for line, name, target in table.dropna().itertuples(name=None):
        if mapping.setdefault(name, target) != target:
            raise InputError(
                f'{path}, line {line}: "{name}" is mapped to both {mapping[name]} and {target}. Keep one.'
            )
    return mapping
