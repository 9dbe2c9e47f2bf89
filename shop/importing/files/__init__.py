"""Checking and decoding a merchant's files, and reading CSV and workbooks into rows."""
