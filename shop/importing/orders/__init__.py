"""Importing order exports.

`tables` finds a file's header and rows, `partial_orders` groups the rows into orders, `merging` and
`older_files` combine those with the stored orders, and `importer` runs it all.
"""
