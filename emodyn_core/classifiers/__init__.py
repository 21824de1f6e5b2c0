"""Classifiers, and the one way to evaluate them."""
