"""A campaign on disk: the journal, the flat tables and the CSV tables."""
