package dev.kubesim.engine.kernel.upgrade;

/** The SQL servers, WordPress and the guestbook had no data. Now they are programs, which set themselves up where they stand. */
final class SqlServers {
    private SqlServers() {}

    static void upgrade(StoredTree stored) {
        RunningBehaviors.each(stored, running -> {
            String name = running.name();
            if (name.matches(
                    "postgres|mysqld|mariadbd|psql|pg_isready|mysql|mysqladmin|mariadb-admin|healthcheck\\.sh")) {
                boolean needsEntrypoint = name.matches("postgres|mysqld|mariadbd")
                        && running.progress().isMissingNode();
                RedisServers.adopt(running, name);
                if (needsEntrypoint) {
                    running.process()
                            .put("program", name.replaceFirst("d$", "") + "-entrypoint")
                            .withArrayProperty("command")
                            .insert(0, "entrypoint")
                            .insert(1, "docker-entrypoint.sh");
                }
            } else if (name.equals("apache2-foreground")
                    && !running.isAdded()
                    && running.image().matches(".*/(wordpress|gb-frontend)[:@].*")) {
                RedisServers.adopt(running, running.image().contains("/wordpress") ? "wordpress" : "guestbook");
            }
        });
    }
}
