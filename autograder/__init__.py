"""The grading engine: collect, extract, run, judge, record, then render or export."""

__version__ = "0.1.0"
