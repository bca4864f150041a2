"""One language for what anything does: typed steps, the moments that set them off, and their expressions."""
