"""Places that are no region yet: buffers, parts, patches, coordinates and unknown names."""
