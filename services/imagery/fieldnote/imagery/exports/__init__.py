"""A result as files for a GIS or a spreadsheet."""
