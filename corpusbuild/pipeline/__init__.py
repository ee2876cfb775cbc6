"""Recipe validation, and incremental execution of stages with content-hash caching."""
