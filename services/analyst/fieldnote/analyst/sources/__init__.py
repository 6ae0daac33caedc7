"""What is stored of sources and their signals."""
