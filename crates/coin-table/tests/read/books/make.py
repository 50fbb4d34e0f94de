"""Writes the workbooks in this folder. It needs openpyxl and LibreOffice."""

import os
import subprocess
import tempfile
from pathlib import Path

from openpyxl import Workbook

book = Workbook()
book.remove(book.active)


def sheet(title, rows, merged=()):
    made = book.create_sheet(title)
    for row in rows:
        made.append(row)
    for area in merged:
        made.merge_cells(area)
    return made


STOCK = [["name", "weight", "count"], ["A", 1, 6], ["B", 2, 0], ["C", 3, 9]]
sheet("Rows", STOCK).row_dimensions[3].hidden = True
sheet("Unused", STOCK).column_dimensions["B"].hidden = True
sheet("Used", STOCK).column_dimensions["C"].hidden = True
sheet("Bare", [[0, 1, 2], [3, 4, 5]]).column_dimensions["B"].hidden = True
sheet("Amount", STOCK, ["C2:C3"])
KEYS = [["Stock"], ["name", "count"], ["A", 1], [None, 2], ["North"], [7, 3], [None, 4]]
sheet("Keys", KEYS, ["A1:B1", "A3:A4", "A5:B5", "A6:A7"])
shares = sheet("Shares", [["share", "count"], [0.07, 0.25], [0.93, 25]])
for cell, form in {"A2": "0%", "A3": "0.0 %", "B2": "0.00%", "B3": '0"%"'}.items():
    shares[cell].number_format = form

with tempfile.TemporaryDirectory() as folder:
    made = Path(folder, "libreoffice.xlsx")
    book.save(made)
    for ending in ("xlsx", "xls", "ods"):
        convert = ["soffice", "--headless", "--convert-to", ending, made]
        subprocess.run([*convert, "--outdir", os.path.dirname(__file__) or "."], check=True)
