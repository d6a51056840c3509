"""Numeric kernels: pure functions on arrays, with NaN for unknown. They know nothing of dbt or DuckDB."""
