"""The one place that reads and writes spreadsheets: CSV, pasted cells and .xlsx, however they were saved."""

from .reading import Row, Sheet, read_sheet
from .writing import write_csv, write_xlsx

__all__ = ["Row", "Sheet", "read_sheet", "write_csv", "write_xlsx"]
