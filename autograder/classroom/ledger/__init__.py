"""The record of the term. Every page, table and export is written from it."""
