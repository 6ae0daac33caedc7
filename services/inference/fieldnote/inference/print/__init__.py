"""Reading bills and packs: from a photo to phrases, and from phrases to a draft."""
