package dev.kubesim.engine.kernel.upgrade;

import tools.jackson.databind.node.JsonNodeFactory;

/** A Redis was an open port without data. Now it is a program, which sets itself up where it stands. */
final class RedisServers {
    private RedisServers() {}

    static void upgrade(StoredTree stored) {
        RunningBehaviors.each(stored, running -> {
            if (running.name().equals("redis-server") && running.image().contains("/gb-redis-follower")) {
                running.process()
                        .withArrayProperty("command")
                        .add("--replicaof")
                        .add("redis-leader")
                        .add("6379");
            }
            if (running.name().matches("redis-(server|cli)")) {
                adopt(running, running.name());
            }
        });
    }

    static void adopt(RunningBehaviors.Running running, String program) {
        running.become(
                program,
                "adopted-server",
                JsonNodeFactory.instance
                        .objectNode()
                        .put("port", running.port())
                        .put(
                                "readyAtMillis",
                                running.progress().path("readyAtMillis").asLong(0)));
    }
}
