"""SCUBA's features, a module for each family."""
