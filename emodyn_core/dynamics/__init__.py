"""Utterance Emotion Dynamics: arcs, home bases, displacements and their summaries."""
