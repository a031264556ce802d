"""The store on PostgreSQL. Only `url` and `errors` can be imported without the `postgres` extra."""
