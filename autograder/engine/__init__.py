"""One answer: extract, run, judge, explain. The engine knows no files, people or pages."""
