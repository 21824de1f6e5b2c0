"""Annotators’ ratings: reading any layout, agreement, and votes."""
