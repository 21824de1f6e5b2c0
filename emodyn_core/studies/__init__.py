"""Labelling studies: their design, storage, assignment and results."""
