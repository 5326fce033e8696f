package dev.kubesim.engine.node.runtime;

import org.jspecify.annotations.Nullable;

/**
 * A port that a shell utility listens on.
 *
 * @param response what it sends to whoever connects
 * @param request what it has been sent and has not yet taken; null before a connection
 */
record PlainListener(
        int pid, int port, String response, @Nullable String request) {}
