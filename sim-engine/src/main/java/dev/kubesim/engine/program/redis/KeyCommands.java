package dev.kubesim.engine.program.redis;

import static dev.kubesim.engine.program.redis.Commands.Access.GROW;
import static dev.kubesim.engine.program.redis.Commands.Access.READ;
import static dev.kubesim.engine.program.redis.Commands.Access.REMOVE;

import com.google.common.base.Ascii;
import com.google.common.math.LongMath;
import dev.kubesim.engine.shell.text.Glob;
import java.util.List;
import java.util.Optional;

/** The commands for keys of any type, and their expiry. */
final class KeyCommands {
    private KeyCommands() {}

    static void addTo(Commands.Table table) {
        for (String name : List.of("del", "unlink")) {
            table.add(
                    name,
                    -2,
                    REMOVE,
                    call -> Reply.of(call.from(1).stream().filter(call::remove).count()));
        }
        table.add(
                "exists",
                -2,
                READ,
                call -> Reply.of(call.from(1).stream()
                        .filter(key -> call.find(key).isPresent())
                        .count()));
        table.add(
                "type",
                2,
                READ,
                call -> Reply.status(call.find(call.word(1))
                        .map(item -> Ascii.toLowerCase(item.type.name()))
                        .orElse("none")));
        table.add("keys", 2, READ, call -> Reply.strings(matching(call, call.word(1))));
        table.add(
                "randomkey",
                1,
                READ,
                call -> Reply.bulk(call.anyOf(matching(call, "*")).orElse(null)));
        table.add("scan", -2, READ, KeyCommands::scan);
        table.add("dbsize", 1, READ, call -> Reply.of(matching(call, "*").size()));
        table.add("rename", 3, REMOVE, KeyCommands::rename);
        table.add("renamenx", 3, REMOVE, KeyCommands::renameIfAbsent);
        table.add("copy", -3, GROW, KeyCommands::copy);
        table.add("flushdb", -1, REMOVE, call -> flush(call, false));
        table.add("flushall", -1, REMOVE, call -> flush(call, true));
        table.add("expire", -3, REMOVE, call -> expire(call, call.instance.now(), 1000));
        table.add("pexpire", -3, REMOVE, call -> expire(call, call.instance.now(), 1));
        table.add("expireat", -3, REMOVE, call -> expire(call, 0, 1000));
        table.add("pexpireat", -3, REMOVE, call -> expire(call, 0, 1));
        table.add("ttl", 2, READ, call -> timeToLive(call, 1000));
        table.add("pttl", 2, READ, call -> timeToLive(call, 1));
        table.add("persist", 2, REMOVE, KeyCommands::persist);
    }

    static long moment(Call call, long fromMillis, long amount, int unitMillis) {
        long millis = LongMath.saturatedAdd(fromMillis, LongMath.saturatedMultiply(amount, unitMillis));
        if (millis == Long.MAX_VALUE || millis == Long.MIN_VALUE) {
            throw badExpiry(call);
        }
        return millis;
    }

    static Refusal badExpiry(Call call) {
        return new Refusal("ERR invalid expire time in '" + call.name() + "' command");
    }

    private static List<String> matching(Call call, String pattern) {
        List<String> keys = call.keyspace().liveKeys(call.client.database, call.expiryMillis, call.instance.process());
        return pattern.equals("*")
                ? keys
                : keys.stream()
                        .filter(new Glob(pattern, call.instance.process())::matches)
                        .toList();
    }

    /** COUNT is only a hint, so one call gives every key. */
    private static Reply scan(Call call) {
        Call.integer(call.word(1), "ERR invalid cursor");
        String pattern = "*";
        String type = "";
        for (int index = 2; index < call.words.size(); index += 2) {
            switch (index + 1 < call.words.size() ? call.keyword(index) : "") {
                case "match" -> pattern = call.word(index + 1);
                case "type" -> type = call.word(index + 1);
                case "count" -> call.integer(index + 1);
                default -> throw Refusal.syntax();
            }
        }
        String wanted = type;
        List<String> keys = matching(call, pattern).stream()
                .filter(key -> wanted.isEmpty()
                        || Ascii.equalsIgnoreCase(
                                call.find(key).orElseThrow().type.name(), wanted))
                .toList();
        return Reply.array(List.of(Reply.bulk("0"), Reply.strings(keys)));
    }

    private static Reply rename(Call call) {
        Item item = call.find(call.word(1)).orElseThrow(() -> new Refusal("ERR no such key"));
        call.remove(call.word(1));
        call.put(call.word(2), item);
        return Reply.OK;
    }

    private static Reply renameIfAbsent(Call call) {
        boolean isTaken =
                call.find(call.word(1)).isPresent() && call.find(call.word(2)).isPresent();
        if (!isTaken) {
            rename(call);
        }
        return Reply.of(!isTaken);
    }

    private static Reply copy(Call call) {
        boolean replaces = call.words.size() == 4 && call.keyword(3).equals("replace");
        if (call.words.size() > 3 && !replaces) {
            throw call.words.size() > 4 ? Refusal.notSimulated("COPY to another database") : Refusal.syntax();
        } else if (call.word(1).equals(call.word(2))) {
            throw new Refusal("ERR source and destination objects are the same");
        }
        Optional<Item> source = call.find(call.word(1))
                .filter(item -> replaces || call.find(call.word(2)).isEmpty());
        source.ifPresent(item -> {
            List<String> contents = item.contents();
            call.charge(4 * Item.bytesOf(contents));
            if (!call.client.isReplay) {
                Memory.makeRoom(call.instance, contents);
            }
            call.keyspace().mayGrowBy(contents);
            call.put(call.word(2), item.copy());
        });
        return Reply.of(source.isPresent());
    }

    private static Reply flush(Call call, boolean all) {
        if (call.words.size() > 2 || (call.words.size() == 2 && !call.keyword(1).matches("a?sync"))) {
            throw Refusal.syntax();
        }
        call.keyspace().databases.keySet().removeIf(database -> all || database == call.client.database);
        call.noteChange();
        if (all
                && !call.client.isReplay
                && !call.instance.configuration().get("save").isEmpty()) {
            new Persistence(call.instance).save();
        }
        return Reply.OK;
    }

    private static Reply expire(Call call, long fromMillis, int unitMillis) {
        long millis = moment(call, fromMillis, call.integer(2), unitMillis);
        Item item = call.find(call.word(1)).orElse(null);
        long current = item == null ? Item.NEVER : item.expiresAtMillis;
        boolean applies = true;
        for (int index = 3; index < call.words.size(); index++) {
            applies &= switch (call.keyword(index)) {
                case "nx" -> current == Item.NEVER;
                case "xx" -> current != Item.NEVER;
                case "gt" -> millis > current;
                case "lt" -> millis < current;
                default -> throw new Refusal("ERR Unsupported option " + call.word(index));
            };
        }
        if (item != null && applies) {
            call.put(call.word(1), item).expiresAtMillis = millis;
        }
        return Reply.of(item != null && applies);
    }

    private static Reply timeToLive(Call call, int unitMillis) {
        return Reply.of(call.find(call.word(1))
                .map(item -> item.expiresAtMillis == Item.NEVER
                        ? -1
                        : (item.expiresAtMillis - call.instance.now() + unitMillis / 2) / unitMillis)
                .orElse(-2L));
    }

    private static Reply persist(Call call) {
        Optional<Item> expiring = call.find(call.word(1)).filter(item -> item.expiresAtMillis != Item.NEVER);
        expiring.ifPresent(item -> call.put(call.word(1), item).expiresAtMillis = Item.NEVER);
        return Reply.of(expiring.isPresent());
    }
}
