package dev.kubesim.engine.program.database;

import dev.kubesim.engine.kernel.Stored;

/** The state of a server that an earlier version started as a mere open port. It sets itself up, refuses nothing and logs no start. */
@Stored("adopted-server")
public record Adopted(int port, long readyAtMillis) {}
