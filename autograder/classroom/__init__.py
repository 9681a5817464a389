"""A class's term: collect, ledger, marking, then reports and LMS files."""
