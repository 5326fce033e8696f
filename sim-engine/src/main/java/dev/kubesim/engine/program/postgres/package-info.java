/** PostgreSQL: its image's entrypoint, its server, psql and pg_isready. */
package dev.kubesim.engine.program.postgres;
