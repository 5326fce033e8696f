package dev.kubesim.engine.program.redis;

import static dev.kubesim.engine.program.redis.Commands.Access.GROW;
import static dev.kubesim.engine.program.redis.Commands.Access.READ;
import static dev.kubesim.engine.program.redis.Commands.Access.REMOVE;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The commands for lists, with those that a work queue's consumers block on. */
final class ListCommands {
    private ListCommands() {}

    static void addTo(Commands.Table table) {
        table.add("lpush", -3, GROW, call -> push(call, call.word(1), call.from(2), true));
        table.add("rpush", -3, GROW, call -> push(call, call.word(1), call.from(2), false));
        table.add("lpushx", -3, GROW, call -> pushIfPresent(call, true));
        table.add("rpushx", -3, GROW, call -> pushIfPresent(call, false));
        table.add("linsert", 5, GROW, ListCommands::insert);
        table.add("lpos", -3, READ, ListCommands::find);
        table.add("lpop", -2, REMOVE, call -> pop(call, true));
        table.add("rpop", -2, REMOVE, call -> pop(call, false));
        table.add("llen", 2, READ, call -> Reply.of(read(call, call.word(1)).size()));
        table.add("lrange", 4, READ, call -> Reply.strings(range(call)));
        table.add("lindex", 3, READ, ListCommands::index);
        table.add("lset", 4, GROW, ListCommands::set);
        table.add("lrem", 4, REMOVE, ListCommands::remove);
        table.add("ltrim", 4, REMOVE, ListCommands::trim);
        table.add("rpoplpush", 3, GROW, call -> move(call, false, true));
        table.add("lmove", 5, GROW, call -> move(call, isLeft(call, 3), isLeft(call, 4)));
        table.add("blpop", -3, REMOVE, call -> blocking(call, () -> popFirstFilled(call, true)));
        table.add("brpop", -3, REMOVE, call -> blocking(call, () -> popFirstFilled(call, false)));
        table.add("brpoplpush", 4, GROW, call -> blocking(call, () -> move(call, false, true)));
        table.add("blmove", 6, GROW, call -> blocking(call, () -> move(call, isLeft(call, 3), isLeft(call, 4))));
    }

    private static List<String> read(Call call, String key) {
        return call.read(key, Item.Type.LIST).list;
    }

    private static List<String> write(Call call, String key) {
        List<String> list = call.write(key, Item.Type.LIST).list;
        call.charge(list.size() / 4);
        return list;
    }

    private static Reply push(Call call, String key, List<String> values, boolean left) {
        List<String> list = write(call, key);
        list.addAll(left ? 0 : list.size(), left ? Lists.reverse(values) : values);
        return Reply.of(list.size());
    }

    private static Reply pushIfPresent(Call call, boolean left) {
        return read(call, call.word(1)).isEmpty() ? Reply.of(0) : push(call, call.word(1), call.from(2), left);
    }

    private static int indexOf(Call call, String value) {
        List<String> list = read(call, call.word(1));
        call.charge((20L + value.length()) * list.size());
        return list.indexOf(value);
    }

    private static Reply insert(Call call) {
        if (!call.keyword(2).matches("before|after")) {
            throw Refusal.syntax();
        }
        int pivot = indexOf(call, call.word(3));
        if (pivot < 0) {
            return Reply.of(read(call, call.word(1)).isEmpty() ? 0 : -1);
        }
        List<String> list = write(call, call.word(1));
        list.add(call.keyword(2).equals("after") ? pivot + 1 : pivot, call.word(4));
        return Reply.of(list.size());
    }

    private static Reply find(Call call) {
        if (call.words.size() > 3) {
            throw Refusal.notSimulated("LPOS with options");
        }
        int index = indexOf(call, call.word(2));
        return index < 0 ? Reply.NIL : Reply.of(index);
    }

    private static List<String> take(Call call, String key, boolean left, long count) {
        List<String> list = write(call, key);
        List<String> end = (left ? list : Lists.reverse(list)).subList(0, (int) Math.min(count, list.size()));
        List<String> taken = List.copyOf(end);
        end.clear();
        return taken;
    }

    private static Reply pop(Call call, boolean left) {
        if (call.words.size() > 3) {
            throw Refusal.arity(call.name());
        }
        boolean hasCount = call.words.size() == 3;
        long count = hasCount ? requireNonNullElse(Longs.tryParse(call.word(2)), -1L) : 1;
        if (count < 0) {
            throw new Refusal("ERR value is out of range, must be positive");
        } else if (read(call, call.word(1)).isEmpty()) {
            return hasCount ? Reply.NIL_ARRAY : Reply.NIL;
        }
        List<String> taken = take(call, call.word(1), left, count);
        return hasCount ? Reply.strings(taken) : Reply.bulk(taken.get(0));
    }

    private static long position(Call call, int index, List<String> list) {
        long position = call.integer(index);
        return position < 0 ? position + list.size() : position;
    }

    private static List<String> range(Call call) {
        List<String> list = read(call, call.word(1));
        long first = Math.max(0, position(call, 2, list));
        long last = Math.min(list.size() - 1L, position(call, 3, list));
        return first > last ? List.of() : List.copyOf(list.subList((int) first, (int) last + 1));
    }

    private static Reply index(Call call) {
        List<String> list = read(call, call.word(1));
        long position = position(call, 2, list);
        return position < 0 || position >= list.size() ? Reply.NIL : Reply.bulk(list.get((int) position));
    }

    private static Reply set(Call call) {
        List<String> list = read(call, call.word(1));
        long position = position(call, 2, list);
        if (position < 0 || position >= list.size()) {
            throw new Refusal(list.isEmpty() ? "ERR no such key" : "ERR index out of range");
        }
        write(call, call.word(1)).set((int) position, call.word(3));
        return Reply.OK;
    }

    private static Reply remove(Call call) {
        long count = call.integer(2);
        List<String> list = read(call, call.word(1));
        call.charge((20L + call.word(3).length()) * list.size());
        List<String> kept = new ArrayList<>();
        long removed = 0;
        for (String value : count < 0 ? Lists.reverse(list) : list) {
            if (value.equals(call.word(3)) && (count == 0 || (removed != count && removed != -count))) {
                removed++;
            } else {
                kept.add(value);
            }
        }
        replace(call, count < 0 ? Lists.reverse(kept) : kept);
        return Reply.of(removed);
    }

    private static Reply trim(Call call) {
        replace(call, range(call));
        return Reply.OK;
    }

    private static void replace(Call call, List<String> values) {
        List<String> list = write(call, call.word(1));
        call.charge(10L * list.size());
        list.clear();
        list.addAll(values);
    }

    private static boolean isLeft(Call call, int index) {
        if (!call.keyword(index).matches("left|right")) {
            throw Refusal.syntax();
        }
        return call.keyword(index).equals("left");
    }

    private static Reply move(Call call, boolean fromLeft, boolean toLeft) {
        if (read(call, call.word(1)).isEmpty()) {
            return Reply.NIL;
        }
        write(call, call.word(2));
        List<String> taken = take(call, call.word(1), fromLeft, 1);
        push(call, call.word(2), taken, toLeft);
        return Reply.bulk(taken.get(0));
    }

    private static Reply popFirstFilled(Call call, boolean left) {
        for (String key : call.words.subList(1, call.words.size() - 1)) {
            if (!read(call, key).isEmpty()) {
                return Reply.strings(List.of(key, take(call, key, left, 1).get(0)));
            }
        }
        return Reply.NIL;
    }

    /** With nothing to take, it leaves the client blocked, and the server tries it again. */
    private static Reply blocking(Call call, Supplier<Reply> attempt) {
        Double seconds = Doubles.tryParse(call.words.get(call.words.size() - 1));
        if (seconds == null || !(seconds >= 0 && seconds < 1e12)) {
            throw new Refusal(
                    seconds != null && seconds < 0
                            ? "ERR timeout is negative"
                            : "ERR timeout is not a float or out of range");
        }
        Reply reply = attempt.get();
        if (reply.type() != Reply.Type.NIL) {
            return reply;
        }
        call.client.blocked = call.words;
        call.client.blockedUntilMillis =
                seconds == 0 ? Long.MAX_VALUE : call.instance.now() + (long) Math.ceil(seconds * 1000);
        return Reply.NIL_ARRAY;
    }
}
