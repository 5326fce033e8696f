/** The database's place, and the threads that may wait for it. */
package dev.kubesim.service.database;
