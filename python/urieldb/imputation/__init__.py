"""The methods of imputation, for the build and for a caller's own values, and their scoring."""
