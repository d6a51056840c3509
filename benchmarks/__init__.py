"""Times each feature beside its peer. `make bench` runs them; docs/performance.md has the figures."""
