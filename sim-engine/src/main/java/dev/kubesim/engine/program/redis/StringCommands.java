package dev.kubesim.engine.program.redis;

import static dev.kubesim.engine.program.redis.Commands.Access.GROW;
import static dev.kubesim.engine.program.redis.Commands.Access.READ;
import static dev.kubesim.engine.program.redis.Commands.Access.REMOVE;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.regex.Pattern;

/** The commands for strings and counters. */
final class StringCommands {
    private static final String NO_FLOAT = "ERR value is not a valid float";
    private static final Pattern DECIMAL =
            Pattern.compile("[-+]?(\\d{1,200}+(\\.\\d{0,100}+)?|\\.\\d{1,100}+)([eE][-+]?\\d{1,2}+)?");

    private StringCommands() {}

    static void addTo(Commands.Table table) {
        table.add("get", 2, READ, StringCommands::get);
        table.add("set", -3, GROW, StringCommands::set);
        table.add("setnx", 3, GROW, StringCommands::setIfAbsent);
        table.add("setex", 4, GROW, call -> store(call, call.word(3), expiry(call, 2, "ex"), Reply.OK));
        table.add("psetex", 4, GROW, call -> store(call, call.word(3), expiry(call, 2, "px"), Reply.OK));
        table.add("getset", 3, GROW, call -> store(call, call.word(2), Item.NEVER, get(call)));
        table.add("getdel", 2, REMOVE, StringCommands::take);
        table.add("getex", -2, REMOVE, StringCommands::getAndExpire);
        table.add("mget", -2, READ, StringCommands::getMany);
        table.add("mset", -3, GROW, StringCommands::setMany);
        table.add(
                "strlen",
                2,
                READ,
                call -> Reply.of(call.read(call.word(1), Item.Type.STRING).text.length()));
        table.add("msetnx", -3, GROW, StringCommands::setManyIfAbsent);
        table.add("setrange", 4, GROW, StringCommands::overwrite);
        table.add("getrange", 4, READ, StringCommands::range);
        table.add("incrbyfloat", 3, GROW, StringCommands::increaseDecimal);
        table.add("append", 3, GROW, StringCommands::append);
        table.add("incr", 2, GROW, call -> increase(call, 1));
        table.add("decr", 2, GROW, call -> increase(call, -1));
        table.add("incrby", 3, GROW, call -> increase(call, call.integer(2)));
        table.add("decrby", 3, GROW, call -> increase(call, -call.integer(2)));
    }

    static long sum(long value, long increment) {
        try {
            return Math.addExact(value, increment);
        } catch (ArithmeticException e) {
            throw new Refusal("ERR increment or decrement would overflow");
        }
    }

    /** Redis adds long doubles and prints 17 decimals, so 0.1 and 0.2 make 0.3. */
    static String decimalSum(String value, String increment, String complaintAboutValue) {
        if (!DECIMAL.matcher(increment).matches()) {
            throw new Refusal(NO_FLOAT);
        } else if (!DECIMAL.matcher(value).matches()) {
            throw new Refusal(complaintAboutValue);
        }
        return new BigDecimal(value)
                .add(new BigDecimal(increment))
                .setScale(17, RoundingMode.HALF_EVEN)
                .stripTrailingZeros()
                .toPlainString();
    }

    private static Reply increaseDecimal(Call call) {
        call.charge(5000);
        String old =
                call.find(call.word(1), Item.Type.STRING).map(item -> item.text).orElse("0");
        String value = decimalSum(old, call.word(2), NO_FLOAT);
        call.write(call.word(1), Item.Type.STRING).text = value;
        return Reply.bulk(value);
    }

    private static Reply overwrite(Call call) {
        String old = call.read(call.word(1), Item.Type.STRING).text;
        long offset = call.integer(2);
        String part = call.word(3);
        if (offset < 0 || offset > old.length()) {
            throw Refusal.notSimulated("SETRANGE outside the string");
        } else if (part.isEmpty()) {
            return Reply.of(old.length());
        }
        call.charge(old.length());
        String text = new StringBuilder(old)
                .replace((int) offset, (int) offset + part.length(), part)
                .toString();
        call.write(call.word(1), Item.Type.STRING).text = text;
        return Reply.of(text.length());
    }

    private static Reply range(Call call) {
        String text = call.read(call.word(1), Item.Type.STRING).text;
        long first = call.integer(2);
        long last = call.integer(3);
        long start = first < 0 ? Math.max(0, text.length() + first) : first;
        long end = Math.min(text.length() - 1, last < 0 ? Math.max(0, text.length() + last) : last);
        return Reply.bulk(
                start > end || (last < 0 && first < 0 && first > last)
                        ? ""
                        : text.substring((int) start, (int) end + 1));
    }

    private static Reply setManyIfAbsent(Call call) {
        boolean isFree =
                call.pairs(1).stream().allMatch(pair -> call.find(pair.get(0)).isEmpty());
        if (isFree) {
            setMany(call);
        }
        return Reply.of(isFree);
    }

    private static Reply get(Call call) {
        return call.find(call.word(1), Item.Type.STRING)
                .map(item -> Reply.bulk(item.text))
                .orElse(Reply.NIL);
    }

    private static Reply set(Call call) {
        Optional<Item> old = call.find(call.word(1));
        long expiresAtMillis = Item.NEVER;
        String condition = "";
        String timing = "";
        boolean returnsOld = false;
        for (int index = 3; index < call.words.size(); index++) {
            String option = call.keyword(index);
            if (option.equals("get")) {
                returnsOld = true;
            } else if (option.matches("nx|xx") && (condition.isEmpty() || condition.equals(option))) {
                condition = option;
            } else if (option.equals("keepttl") && timing.isEmpty()) {
                timing = option;
                expiresAtMillis = old.map(item -> item.expiresAtMillis).orElse(Item.NEVER);
            } else if (option.matches("[ep]x(at)?") && timing.isEmpty() && index + 1 < call.words.size()) {
                timing = option;
                expiresAtMillis = expiry(call, ++index, option);
            } else {
                throw Refusal.syntax();
            }
        }
        if (condition.equals(old.isPresent() ? "nx" : "xx")) {
            return returnsOld ? get(call) : Reply.NIL;
        }
        return store(call, call.word(2), expiresAtMillis, returnsOld ? get(call) : Reply.OK);
    }

    private static long expiry(Call call, int index, String option) {
        if (call.integer(index) <= 0) {
            throw KeyCommands.badExpiry(call);
        }
        return KeyCommands.moment(
                call,
                option.endsWith("at") ? 0 : call.instance.now(),
                call.integer(index),
                option.startsWith("e") ? 1000 : 1);
    }

    private static Reply store(Call call, String text, long expiresAtMillis, Reply reply) {
        call.put(call.word(1), Item.of(text)).expiresAtMillis = expiresAtMillis;
        return reply;
    }

    private static Reply setIfAbsent(Call call) {
        return call.find(call.word(1)).isPresent() ? Reply.of(0) : store(call, call.word(2), Item.NEVER, Reply.of(1));
    }

    private static Reply getAndExpire(Call call) {
        boolean persists = call.words.size() == 3 && call.keyword(2).equals("persist");
        boolean expires = call.words.size() == 4 && call.keyword(2).matches("[ep]x(at)?");
        if (call.words.size() > 2 && !persists && !expires) {
            throw Refusal.syntax();
        }
        Reply value = get(call);
        return value.equals(Reply.NIL) || !(persists || expires)
                ? value
                : store(call, value.text(), persists ? Item.NEVER : expiry(call, 3, call.keyword(2)), value);
    }

    private static Reply take(Call call) {
        Reply old = get(call);
        call.remove(call.word(1));
        return old;
    }

    private static Reply getMany(Call call) {
        Reply reply = Reply.array(call.from(1).stream()
                .map(key -> call.find(key)
                        .filter(item -> item.type == Item.Type.STRING)
                        .map(item -> Reply.bulk(item.text))
                        .orElse(Reply.NIL))
                .toList());
        Memory.requireWithinLimit(reply.size());
        return reply;
    }

    private static Reply setMany(Call call) {
        call.pairs(1).forEach(pair -> call.put(pair.get(0), Item.of(pair.get(1))));
        return Reply.OK;
    }

    private static Reply append(Call call) {
        Item item = call.write(call.word(1), Item.Type.STRING);
        call.charge(item.text.length());
        item.text += call.word(2);
        return Reply.of(item.text.length());
    }

    private static Reply increase(Call call, long increment) {
        String old =
                call.find(call.word(1), Item.Type.STRING).map(item -> item.text).orElse("0");
        long value = sum(Call.integer(old, "ERR value is not an integer or out of range"), increment);
        call.write(call.word(1), Item.Type.STRING).text = Long.toString(value);
        return Reply.of(value);
    }
}
