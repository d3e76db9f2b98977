"""The one reader of CSV files, workbooks and JSON tables."""
