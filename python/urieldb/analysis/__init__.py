"""The paper's analyses: what the Python models tagged `analysis` compute."""
