"""A result's figures for each of a region's zones."""
