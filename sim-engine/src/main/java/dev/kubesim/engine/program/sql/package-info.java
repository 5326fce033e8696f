/** A small SQL in three dialects: single tables, accounts and grants, kept in a data folder. It knows no process or network. */
package dev.kubesim.engine.program.sql;
