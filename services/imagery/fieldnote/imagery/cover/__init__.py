"""How a model's maps and a scene's own bands make land cover, and its change."""
