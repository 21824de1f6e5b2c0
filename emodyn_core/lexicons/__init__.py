"""Lexicons: reading them, applying them to text, and measuring their coverage."""
