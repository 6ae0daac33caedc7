"""A request becomes a plan: which scenes, which measurements, which evidence to reuse."""
