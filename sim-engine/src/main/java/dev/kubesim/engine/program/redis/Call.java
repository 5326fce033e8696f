package dev.kubesim.engine.program.redis;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One command as it runs. Its name is word 0. */
final class Call {
    final Instance instance;
    final Client client;
    final List<String> words;

    /** A file's or a master's commands happened at their own time, so nothing has expired for them. */
    final long expiryMillis;

    /** What files and replicas are given in place of a command that left something to chance. */
    @Nullable
    List<String> equivalent;

    private final List<String> written = new ArrayList<>();

    Call(Instance instance, Client client, List<String> words) {
        this.instance = instance;
        this.client = client;
        this.words = words;
        this.expiryMillis = client.isReplay ? Long.MIN_VALUE : instance.now();
    }

    /** The command's own name, whatever clients must call it. Files and replicas are given that. */
    String name() {
        return client.isReplay ? keyword(0) : instance.configuration().commandCalled(keyword(0));
    }

    String word(int index) {
        return words.get(index);
    }

    String keyword(int index) {
        return Ascii.toLowerCase(word(index));
    }

    List<String> from(int index) {
        return words.subList(index, words.size());
    }

    long integer(int index) {
        return integer(word(index), "ERR value is not an integer or out of range");
    }

    static long integer(String text, String otherwise) {
        Long number = Longs.tryParse(text);
        if (number == null || !number.toString().equals(text)) {
            throw new Refusal(otherwise);
        }
        return number;
    }

    /** The words from there on, two by two. */
    List<List<String>> pairs(int index) {
        if (from(index).size() % 2 != 0) {
            throw Refusal.arity(name());
        }
        return Lists.partition(from(index), 2);
    }

    Optional<String> anyOf(Collection<String> choices) {
        charge(20L * choices.size());
        return choices.isEmpty()
                ? Optional.empty()
                : choices.stream()
                        .skip(instance.process().random().nextInt(choices.size()))
                        .findFirst();
    }

    void charge(long nanos) {
        instance.process().charge(nanos);
    }

    Optional<Item> find(String key) {
        charge(300 + 10L * key.length());
        return Optional.ofNullable(keyspace().read(client.database).get(key))
                .filter(item -> item.expiresAtMillis > expiryMillis);
    }

    Optional<Item> find(String key, Item.Type type) {
        Optional<Item> found = find(key);
        if (found.isPresent() && found.get().type != type) {
            throw new Refusal("WRONGTYPE Operation against a key holding the wrong kind of value");
        }
        return found;
    }

    /** What the key holds, or an empty item that is in no database. */
    Item read(String key, Item.Type type) {
        return find(key, type).orElseGet(() -> Item.of(type));
    }

    /** The same, in its database. A collection that is left empty is removed when the command is over. */
    Item write(String key, Item.Type type) {
        return put(key, read(key, type));
    }

    Item put(String key, Item item) {
        boolean hasExpired = find(key).isEmpty();
        if (keyspace().write(client.database).put(key, item) != null && hasExpired) {
            instance.server().propagate(client.database, Reply.command("DEL", key));
        }
        written.add(key);
        return item;
    }

    boolean remove(String key) {
        if (find(key).isEmpty()) {
            return false;
        }
        keyspace().write(client.database).remove(key);
        written.add(key);
        return true;
    }

    /** For a command that changes data without naming keys. */
    void noteChange() {
        written.add("");
    }

    /** Passes on what it has written. A time to live goes as a moment, so that a replay does not start it anew. */
    void finish(boolean hasSucceeded) {
        StringBuilder expiries = new StringBuilder();
        for (String key : written) {
            Item item = keyspace().read(client.database).get(key);
            if (item != null && item.isEmptyCollection()) {
                keyspace().write(client.database).remove(key);
            } else if (item != null) {
                expiries.append(Keyspace.expiryOf(key, item));
            }
        }
        if (hasSucceeded && !written.isEmpty()) {
            keyspace().mayGrowBy(words);
            instance.server().changes += written.size();
            List<String> passedOn = new ArrayList<>(requireNonNullElse(equivalent, words));
            if (equivalent == null && !name().equals(keyword(0))) {
                passedOn.set(0, name());
            }
            instance.server().propagate(client.database, Reply.strings(passedOn).encoded() + expiries);
        }
    }

    Keyspace keyspace() {
        return instance.server().keyspace;
    }
}
