"""Word-importance explanations."""
