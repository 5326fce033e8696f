package dev.kubesim.engine.program.redis;

import static dev.kubesim.engine.program.redis.Commands.Access.GROW;
import static dev.kubesim.engine.program.redis.Commands.Access.READ;
import static dev.kubesim.engine.program.redis.Commands.Access.REMOVE;
import static dev.kubesim.engine.program.redis.Item.Type.HASH;
import static dev.kubesim.engine.program.redis.Item.Type.SET;

import com.google.common.base.Ascii;
import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** The commands for hashes and sets. */
final class HashCommands {
    private HashCommands() {}

    static void addTo(Commands.Table table) {
        table.add("hset", -4, GROW, call -> Reply.of(set(call)));
        table.add("hmset", -4, GROW, call -> {
            set(call);
            return Reply.OK;
        });
        table.add(
                "hsetnx", 4, GROW, call -> Reply.of(write(call, HASH).putIfAbsent(call.word(2), call.word(3)) == null));
        table.add("hget", 3, READ, call -> Reply.bulk(read(call, HASH).get(call.word(2))));
        table.add("hmget", -3, READ, HashCommands::getMany);
        table.add(
                "hgetall",
                2,
                READ,
                call -> Reply.strings(call.read(call.word(1), HASH).contents()));
        table.add("hkeys", 2, READ, call -> Reply.strings(read(call, HASH).keySet()));
        table.add("hvals", 2, READ, call -> Reply.strings(read(call, HASH).values()));
        table.add("hlen", 2, READ, call -> Reply.of(read(call, HASH).size()));
        table.add("hexists", 3, READ, call -> Reply.of(read(call, HASH).containsKey(call.word(2))));
        table.add("hdel", -3, REMOVE, call -> remove(call, HASH));
        table.add("hincrby", 4, GROW, HashCommands::increase);
        table.add("hincrbyfloat", 4, GROW, HashCommands::increaseDecimal);
        table.add("sadd", -3, GROW, HashCommands::add);
        table.add("srem", -3, REMOVE, call -> remove(call, SET));
        table.add("spop", -2, REMOVE, call -> pick(call, true));
        table.add("srandmember", -2, READ, call -> pick(call, false));
        table.add("scard", 2, READ, call -> Reply.of(read(call, SET).size()));
        table.add("sismember", 3, READ, call -> Reply.of(read(call, SET).containsKey(call.word(2))));
        table.add("smembers", 2, READ, call -> members(call, read(call, SET).keySet()));
        table.add(
                "smismember",
                -3,
                READ,
                call -> Reply.array(call.from(2).stream()
                        .map(member -> Reply.of(read(call, SET).containsKey(member)))
                        .toList()));
        table.add("sinter", -2, READ, call -> combine(call, (all, next) -> all.retainAll(next)));
        table.add("sunion", -2, READ, call -> combine(call, (all, next) -> all.addAll(next)));
        table.add("sdiff", -2, READ, call -> combine(call, (all, next) -> all.removeAll(next)));
        table.add("smove", 4, REMOVE, HashCommands::move);
    }

    private static Map<String, String> read(Call call, Item.Type type) {
        return call.read(call.word(1), type).fields;
    }

    private static Map<String, String> write(Call call, Item.Type type) {
        return call.write(call.word(1), type).fields;
    }

    /** Returns how many fields are new. */
    private static int set(Call call) {
        List<List<String>> pairs = call.pairs(2);
        Map<String, String> fields = write(call, HASH);
        int before = fields.size();
        pairs.forEach(pair -> fields.put(pair.get(0), pair.get(1)));
        return fields.size() - before;
    }

    private static Reply getMany(Call call) {
        Map<String, String> fields = read(call, HASH);
        Reply reply = Reply.array(call.from(2).stream()
                .map(field -> Reply.bulk(fields.get(field)))
                .toList());
        Memory.requireWithinLimit(reply.size());
        return reply;
    }

    private static Reply add(Call call) {
        Map<String, String> members = write(call, SET);
        int before = members.size();
        call.from(2).forEach(member -> members.put(member, ""));
        return Reply.of(members.size() - before);
    }

    private static Reply remove(Call call, Item.Type type) {
        Map<String, String> fields = write(call, type);
        int before = fields.size();
        call.from(2).forEach(fields::remove);
        return Reply.of(before - fields.size());
    }

    private static Reply increase(Call call) {
        long increment = call.integer(3);
        long value = StringCommands.sum(
                Call.integer(read(call, HASH).getOrDefault(call.word(2), "0"), "ERR hash value is not an integer"),
                increment);
        write(call, HASH).put(call.word(2), Long.toString(value));
        return Reply.of(value);
    }

    private static Reply increaseDecimal(Call call) {
        call.charge(5000);
        String value = StringCommands.decimalSum(
                read(call, HASH).getOrDefault(call.word(2), "0"), call.word(3), "ERR hash value is not a float");
        write(call, HASH).put(call.word(2), value);
        return Reply.bulk(value);
    }

    private static Reply combine(Call call, BiConsumer<Set<String>, Set<String>> step) {
        Set<String> all = new LinkedHashSet<>(read(call, SET).keySet());
        for (String key : call.from(2)) {
            Set<String> next = call.read(key, SET).fields.keySet();
            call.charge(100L * (all.size() + next.size()));
            step.accept(all, next);
        }
        return members(call, all);
    }

    private static Reply pick(Call call, boolean removes) {
        if (call.words.size() > 2) {
            throw Refusal.notSimulated(Ascii.toUpperCase(call.name()) + " with a count");
        }
        String member = call.anyOf(read(call, SET).keySet()).orElse(null);
        if (member != null && removes) {
            write(call, SET).remove(member);
            call.equivalent = List.of("SREM", call.word(1), member);
        }
        return Reply.bulk(member);
    }

    private static Reply move(Call call) {
        call.find(call.word(2), SET);
        boolean isMember = read(call, SET).containsKey(call.word(3));
        if (isMember) {
            write(call, SET).remove(call.word(3));
            call.write(call.word(2), SET).fields.put(call.word(3), "");
        }
        return Reply.of(isMember);
    }

    /** Redis keeps a set of integers in order. */
    private static Reply members(Call call, Set<String> set) {
        List<String> members = new ArrayList<>(set);
        call.charge(400L * members.size());
        if (members.stream().allMatch(member -> Longs.tryParse(member) != null)) {
            members.sort(Comparator.comparingLong(Long::parseLong));
        }
        return Reply.strings(members);
    }
}
