"""How two pictures are brought into line, and how far they then differ."""
