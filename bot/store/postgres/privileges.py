"""Keeps our tables from every role but their owner, since they hold the secrets of hands that are being played."""

import logging
from collections.abc import Iterable

from bot.store.postgres.connection import Connection

log = logging.getLogger(__name__)

# On these tables, on their columns, and on their sequences. Role 0 is everyone.
_GRANTS = """
    WITH ours AS (SELECT to_regclass(name)::oid AS oid FROM unnest(string_to_array(?, ' ')) name)
    SELECT DISTINCT c.oid::regclass::text, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
    FROM pg_class c,
         LATERAL (SELECT c.relacl AS acl UNION ALL SELECT attacl FROM pg_attribute
                  WHERE attrelid = c.oid AND NOT attisdropped) lists,
         aclexplode(acl)
    WHERE grantee != relowner AND pg_has_role(relowner, 'USAGE') AND (
        c.oid IN (SELECT oid FROM ours)
        OR relkind = 'S' AND c.oid IN (SELECT objid FROM pg_depend
                                       WHERE classid = 'pg_class'::regclass AND refobjid IN (SELECT oid FROM ours)))"""


def revoke_from_others(db: Connection, tables: Iterable[str]) -> None:
    """Some hosts' default privileges give every new table to roles that a web API uses."""
    grants = db.execute(_GRANTS, (" ".join(tables),)).fetchall()
    if grants:
        db.run(";".join(f"REVOKE ALL ON {relation} FROM {role} CASCADE" for relation, role in grants))
        roles = ", ".join(sorted({role for _, role in grants}))
        log.info("The bot's tables hold secrets, so it has taken away the access that these roles had: %s.", roles)
