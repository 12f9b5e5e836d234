"""The checker, and for each lab its probes, known mistakes, hints and questions."""
