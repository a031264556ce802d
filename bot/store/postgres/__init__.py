"""PostgreSQL: the connections, the locks and the schema. Only `url` can be imported without the `postgres` extra."""
