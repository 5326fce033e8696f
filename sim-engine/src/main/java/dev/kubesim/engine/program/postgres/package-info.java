/** PostgreSQL: its image's entrypoint, its server, psql, pg_isready and pg_ctl. */
package dev.kubesim.engine.program.postgres;
