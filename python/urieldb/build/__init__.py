"""Building the knowledge base: settings, the dbt run, provenance and publishing."""
