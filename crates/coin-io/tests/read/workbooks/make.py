"""Writes the workbooks in this folder. It needs openpyxl and LibreOffice."""

import datetime
import os
import shutil
import subprocess

from openpyxl import Workbook

SHEETS = {
    "Stock": [
        ["Stock in May"],
        [],
        [None, "name", "holding", "counted"],
        [None, "Mill", 6, datetime.date(2024, 5, 3)],
        [None, "007", "3"],
        [None, 12, 0],
        [None, "Total", "=C4+C5+C6"],
    ],
    "Roads": [["from", "to", "cost"], ["Mill", "007", 0.1 + 0.2], ["007", 12, 1.125]],
    "Matrix": [[None, "Mill", "007", 12], ["Mill", 0, 2, 9], ["007", None, 0, 3], [12]],
    "Tableau": [[None, 1, 2, "Supply"], [1, 4, 6, 30], [2, 5, 3, 25], ["Demand", 20, 15]],
    "Shipments": [["from", "to", "amount"], ["Mill", 7, 3], ["Total", None, 3]],
    "Formulas": [["name", "holding", "capacity"], ["Mill", 2, "=B2*2"]],
    "Date": [["name", "holding"], ["Mill", datetime.date(2024, 5, 3)]],
    "Error": [["name", "holding"], ["Mill", 1], ["Dock", "=1/0"]],
    "List": [[9], [0], [3]],
}

os.chdir(os.path.dirname(os.path.abspath(__file__)))
book = Workbook()
book.remove(book.active)
for title, rows in SHEETS.items():
    sheet = book.create_sheet(title)
    for row in rows:
        sheet.append(row)
book.save("openpyxl.xlsx")
for ending in ("xlsx", "xls", "ods"):
    subprocess.run(
        ["soffice", "--headless", "--convert-to", ending, "--outdir", "saved", "openpyxl.xlsx"],
        check=True,
    )
    os.replace(f"saved/openpyxl.{ending}", f"libreoffice.{ending}")
shutil.rmtree("saved")
