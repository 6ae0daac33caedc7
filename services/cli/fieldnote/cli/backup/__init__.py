"""`fieldnote backup` and `fieldnote restore`."""
