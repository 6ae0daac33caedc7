"""Finding imagery in a catalogue, and making one scene of several."""
