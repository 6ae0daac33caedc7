"""One module for each `method` in the table of analyses. Each turns a `Study` into evidence."""
