"""The HTML report on the paper's analyses."""
