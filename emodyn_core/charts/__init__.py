"""Functions from a result to a figure, for the dashboard and for notebooks."""
