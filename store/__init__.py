"""The SQLite store: record types, schema, writing and queries."""
