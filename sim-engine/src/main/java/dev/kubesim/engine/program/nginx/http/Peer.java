package dev.kubesim.engine.program.nginx.http;

import dev.kubesim.engine.program.nginx.config.Directive;
import dev.kubesim.engine.program.nginx.config.Units;

/** One address of an upstream. */
record Peer(String host, int port, long weight, boolean isBackup, long maxFails, long failMillis) {
    /** How it has fared lately. */
    record Standing(long credit, int fails, long failedAtMillis) {
        static final Standing FRESH = new Standing(0, 0, 0);
    }

    private static final long USUAL_FAIL_MILLIS = 10_000;
    private static final long MAX_WEIGHT = 1_000_000;

    static Peer at(String host, int port) {
        return new Peer(host, port, 1, false, 1, USUAL_FAIL_MILLIS);
    }

    static Peer of(Directive server, String host, int port) {
        return new Peer(
                host,
                port,
                Math.min(
                        MAX_WEIGHT,
                        server.parameter("weight").map(Units::number).orElse(1L)),
                server.rest().contains("backup"),
                server.parameter("max_fails").map(Units::number).orElse(1L),
                server.parameter("fail_timeout").map(Units::millis).orElse(USUAL_FAIL_MILLIS));
    }

    boolean hasFailedEnough(Standing standing) {
        return maxFails > 0 && standing.fails() >= maxFails;
    }

    @Override
    public String toString() {
        return port == 0 ? host : host + ":" + port;
    }
}
