"""Choosing the language to transfer from."""
