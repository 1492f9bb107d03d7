"""The dashboard's Charts tab."""

from .charts import ChartsView

__all__ = ["ChartsView"]
