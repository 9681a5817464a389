"""The class report, tables and feedback pages."""
