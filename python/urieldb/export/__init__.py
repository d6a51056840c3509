"""Writing vectors, distances and observations to files."""
