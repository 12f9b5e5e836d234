"""From a user's data to a report: look at the rows, plan the splits, compare, and write it up."""

from labcode.data.study.comparison import Comparison
from labcode.data.study.plan import make_plan, suggest_scheme
from labcode.data.study.report import Report
from labcode.data.study.rows import RowCheck

__all__ = ["Comparison", "Report", "RowCheck", "make_plan", "suggest_scheme"]
