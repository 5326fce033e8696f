package dev.kubesim.engine.program.redis;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import dev.kubesim.engine.program.database.Release;
import dev.kubesim.engine.program.database.Vocabulary;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** INFO and ROLE, with the fields that have a meaning here. */
final class Info {
    private static final List<String> SECTIONS =
            List.of("Server", "Clients", "Memory", "Persistence", "Stats", "Replication", "Cluster", "Keyspace");
    private static final ImmutableSet<String> NOT_SIMULATED =
            Vocabulary.of("cpu commandstats latencystats errorstats modules keysizes threads");

    private Info() {}

    static Reply of(Call call) {
        List<String> asked = Lists.transform(call.from(1), Ascii::toLowerCase);
        if (asked.stream().anyMatch(NOT_SIMULATED::contains)) {
            throw Refusal.notSimulated("that section of INFO");
        }
        boolean all = asked.isEmpty() || asked.stream().anyMatch(name -> name.matches("all|default|everything"));
        return Reply.bulk(SECTIONS.stream()
                .filter(section -> all || asked.contains(Ascii.toLowerCase(section)))
                .map(section -> lines(call.instance, section).stream()
                        .map(line -> line + "\r\n")
                        .collect(joining("", "# " + section + "\r\n", "")))
                .collect(joining("\r\n")));
    }

    static Reply role(Call call) {
        MasterLink link = call.instance.server().master;
        if (link == null) {
            List<Reply> replicas = replicas(call.instance).stream()
                    .map(each -> Reply.strings(List.of(each.ip, Integer.toString(each.replicaPort), "0")))
                    .toList();
            return Reply.array(List.of(Reply.bulk("master"), Reply.of(0), Reply.array(replicas)));
        }
        List<String> master = call.instance.configuration().words("replicaof");
        return Reply.array(List.of(
                Reply.bulk("slave"),
                Reply.bulk(master.get(0)),
                Reply.of(Long.parseLong(master.get(1))),
                Reply.bulk(link.isUp ? "connected" : "connect"),
                Reply.of(link.isUp ? 0 : -1)));
    }

    private static List<String> lines(Instance instance, String section) {
        Server server = instance.server();
        Configuration configuration = instance.configuration();
        long seconds = (instance.now() - instance.process().startMillis()) / 1000;
        return switch (section) {
            case "Server" ->
                List.of(
                        "redis_version:" + Release.of(instance.context()),
                        "redis_mode:standalone",
                        "arch_bits:64",
                        "process_id:" + instance.process().id().pid(),
                        "tcp_port:" + configuration.port(),
                        "uptime_in_seconds:" + seconds,
                        "uptime_in_days:" + seconds / 86_400,
                        "config_file:" + Reply.fromUnicode(configuration.file));
            case "Clients" ->
                List.of(
                        "connected_clients:"
                                + (server.clients.size() - replicas(instance).size()),
                        "maxclients:" + configuration.get("maxclients"),
                        "blocked_clients:"
                                + server.clients.values().stream()
                                        .filter(client -> client.blocked != null)
                                        .count());
            case "Memory" -> memory(Memory.EMPTY_BYTES + instance.weigh(), configuration);
            case "Persistence" ->
                List.of(
                        "loading:0",
                        "rdb_changes_since_last_save:" + server.changes,
                        "rdb_bgsave_in_progress:0",
                        "rdb_last_save_time:" + server.savedAtMillis / 1000,
                        "rdb_last_bgsave_status:" + (server.hasSaveFailed ? "err" : "ok"),
                        "aof_enabled:" + (configuration.isOn("appendonly") ? 1 : 0),
                        "aof_rewrite_in_progress:0");
            case "Stats" -> List.of("evicted_keys:" + server.evictedKeys);
            case "Replication" -> replication(instance);
            case "Cluster" -> List.of("cluster_enabled:0");
            default -> keyspace(instance);
        };
    }

    private static List<String> memory(long used, Configuration configuration) {
        long most = configuration.number("maxmemory");
        return List.of(
                "used_memory:" + used,
                "used_memory_human:" + human(used),
                "maxmemory:" + most,
                "maxmemory_human:" + human(most),
                "maxmemory_policy:" + configuration.get("maxmemory-policy"));
    }

    private static String human(long bytes) {
        int power = Math.min(4, bytes < 1024 ? 0 : LongMath.log2(bytes, RoundingMode.FLOOR) / 10);
        return power == 0
                ? bytes + "B"
                : String.format(Locale.ROOT, "%.2f%c", bytes / (double) (1L << (10 * power)), "KMGT".charAt(power - 1));
    }

    private static List<String> replication(Instance instance) {
        MasterLink link = instance.server().master;
        List<String> lines = new ArrayList<>(List.of(link == null ? "role:master" : "role:slave"));
        if (link != null) {
            List<String> master = instance.configuration().words("replicaof");
            lines.addAll(List.of(
                    "master_host:" + master.get(0),
                    "master_port:" + master.get(1),
                    "master_link_status:" + (link.isUp ? "up" : "down"),
                    "master_sync_in_progress:0",
                    "slave_read_only:" + (instance.configuration().isOn("replica-read-only") ? 1 : 0)));
        }
        List<Client> replicas = replicas(instance);
        lines.add("connected_slaves:" + replicas.size());
        for (int index = 0; index < replicas.size(); index++) {
            lines.add("slave" + index + ":ip=" + replicas.get(index).ip + ",port=" + replicas.get(index).replicaPort
                    + ",state=online,offset=0,lag=0");
        }
        return lines;
    }

    private static List<String> keyspace(Instance instance) {
        instance.weigh();
        List<String> lines = new ArrayList<>();
        instance.server().keyspace.databases.forEach((database, items) -> {
            if (!items.isEmpty()) {
                lines.add("db" + database + ":keys=" + items.size() + ",expires="
                        + items.values().stream()
                                .filter(item -> item.expiresAtMillis != Item.NEVER)
                                .count() + ",avg_ttl=0");
            }
        });
        return lines;
    }

    private static List<Client> replicas(Instance instance) {
        return instance.server().clients.values().stream()
                .filter(client -> client.isReplica)
                .toList();
    }
}
