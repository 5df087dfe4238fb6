"""The ways in which people save a table again."""

import csv
import gzip
import io
import re
import zipfile

import openpyxl
import xlwt


def cells_of(content):
    if "psi-mi" in content:  # its quotes are not CSV quotes
        return [line.split("\t") for line in content.splitlines()]
    return list(csv.reader(io.StringIO(content), delimiter="\t"))


def as_text(rows, separator="\t", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue().encode()


def padded(rows):
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]


def typed(cell):
    return float(cell) if re.fullmatch(r"\d+(\.\d+)?", cell) else cell


def as_xlsx(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([typed(cell) if isinstance(cell, str) else cell for cell in row])
    book.save(content)
    return content.getvalue()


def as_xls(rows):
    book, content = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Data")
    for i, row in enumerate(rows):
        for j, cell in enumerate(row):
            sheet.write(i, j, typed(cell))
    book.save(content)
    return content.getvalue()


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def _decimal_commas(rows):
    return [[re.sub(r"^(\d+)\.(\d+)$", r"\1,\2", cell) for cell in row] for row in rows]


OF_BYTES = {
    "gzip": gzip.compress,
    "zip": lambda data: zipped({"data/x.txt": data, "README.txt": "Read me", "__MACOSX/data/._x.txt": "?"}),
    "windows": lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
    "old mac": lambda data: data.replace(b"\n", b"\r"),
    "no last line break": lambda data: data[:-1],
    "empty lines at the ends": lambda data: b"\n\n" + data + b"\n \n",
}
OF_CELLS = {
    "csv": lambda rows: as_text(padded(rows), ","),
    "all quoted": lambda rows: as_text(rows, ",", quoting=csv.QUOTE_ALL),
    "german csv": lambda rows: as_text(padded(_decimal_commas(rows)), ";", lineterminator="\r\n"),
    "title": lambda rows: as_text(padded([["Table S1. What we found"], [], *rows]), ","),
    "empty rows": lambda rows: as_text(padded([line for row in rows for line in (row, [])])),
    "spaces round cells": lambda rows: as_text([[f" {cell} " for cell in row] for row in rows]),
    "xlsx": lambda rows: as_xlsx(Notes=[["See the next sheet"]], Data=rows),
    "zipped xlsx": lambda rows: zipped({"table.xlsx": as_xlsx(Data=rows)}),
    "xls": as_xls,
}
