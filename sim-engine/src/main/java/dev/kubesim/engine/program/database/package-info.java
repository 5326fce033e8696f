/** What the databases' servers, clients and entrypoints have in common. */
package dev.kubesim.engine.program.database;
