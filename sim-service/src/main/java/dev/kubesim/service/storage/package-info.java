/**
 * What is kept of simulations: their catalogue, journal, checkpoints, history and snapshots. It is plain SQL that H2
 * and PostgreSQL both run. Every method but {@link dev.kubesim.service.storage.Journal#commit} waits for the database.
 */
package dev.kubesim.service.storage;
