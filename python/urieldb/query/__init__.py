"""Answering questions from a built knowledge base. Nothing here imports dbt."""
