package dev.kubesim.engine.program.redis;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.program.database.Vocabulary;
import dev.kubesim.engine.text.Texts;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The table of commands, and what the server checks before it runs one. */
final class Commands {
    /** What a command does to the data. */
    enum Access {
        READ,
        REMOVE,
        GROW
    }

    /** @param arity the number of words; a negative one is the least */
    private record Command(int arity, Access access, Function<Call, Reply> action) {}

    /** Where each family of commands lists its own. */
    interface Table {
        void add(String name, int arity, Access access, Function<Call, Reply> action);
    }

    private static final ImmutableMap<String, Command> ALL = table();
    private static final ImmutableSet<String> REAL = Vocabulary.words(Commands.class, "commands.txt");
    private static final Pattern OF_A_MODULE = Pattern.compile("(json|ft|ts|bf|cf|cms|topk|tdigest)\\.\\w+");
    private static final ImmutableSet<String> NEVER_QUEUED = Vocabulary.of("multi exec discard quit");
    private static final String CANNOT_PERSIST =
            "MISCONF Redis is configured to save RDB snapshots, but it's currently unable to persist to disk. Commands that may modify the data set are disabled, because this instance is configured to report errors during writes if RDB snapshotting fails (stop-writes-on-bgsave-error option). Please check the Redis logs for details about the RDB error.";

    private Commands() {}

    private static ImmutableMap<String, Command> table() {
        ImmutableMap.Builder<String, Command> all = ImmutableMap.builder();
        Table table = (name, arity, access, action) -> all.put(name, new Command(arity, access, action));
        KeyCommands.addTo(table);
        StringCommands.addTo(table);
        ListCommands.addTo(table);
        HashCommands.addTo(table);
        ServerCommands.addTo(table);
        return all.buildOrThrow();
    }

    static boolean exists(String name) {
        return ALL.containsKey(name) || REAL.contains(name);
    }

    static Reply run(Instance instance, Client client, List<String> words) {
        instance.process().charge(1500 + 4 * Item.bytesOf(words));
        Call call = new Call(instance, client, words);
        Command command;
        try {
            command = admit(call);
            if (command.access() == Access.GROW && !client.isReplay) {
                Memory.makeRoom(instance, words);
            }
            if (client.queued != null && !NEVER_QUEUED.contains(call.name())) {
                client.queuedBytes += Item.bytesOf(words);
                Memory.requireWithinLimit(client.queuedBytes);
                client.queued.add(words);
                return Reply.status("QUEUED");
            }
        } catch (Refusal refusal) {
            client.hasQueuedMistake = true;
            return Reply.error(refusal.text());
        }
        Reply reply = attempt(command, call);
        call.finish(!reply.isError());
        instance.process().charge(4 * reply.size());
        return reply;
    }

    /** What a GET or SET would answer, with nothing changed. */
    static Reply foresee(Instance instance, Client client, List<String> words) {
        Call call = new Call(instance, client, words);
        try {
            Command command = admit(call);
            return call.name().equals("get") ? command.action().apply(call) : Reply.OK;
        } catch (Refusal refusal) {
            return Reply.error(refusal.text());
        }
    }

    private static Reply attempt(Command command, Call call) {
        try {
            return command.action().apply(call);
        } catch (Refusal refusal) {
            return Reply.error(refusal.text());
        }
    }

    private static Command admit(Call call) {
        String name = call.name();
        Command command = ALL.get(name);
        if (!exists(name) && !OF_A_MODULE.matcher(name).matches()) {
            String arguments = call.from(1).stream()
                    .limit(64)
                    .map(word -> "'" + Texts.truncate(word, 128, "") + "' ")
                    .collect(joining());
            throw new Refusal("ERR unknown command '" + Texts.truncate(call.word(0), 128, "")
                    + "', with args beginning with: " + Texts.truncate(arguments, 256, ""));
        } else if (command != null
                && (command.arity() > 0
                        ? call.words.size() != command.arity()
                        : call.words.size() < -command.arity())) {
            throw Refusal.arity(name);
        }
        Configuration configuration = call.instance.configuration();
        if (!call.client.isReplay
                && !call.client.isAuthenticated
                && !configuration.get("requirepass").isEmpty()
                && !name.equals("auth")
                && !name.equals("quit")) {
            throw new Refusal("NOAUTH Authentication required.");
        } else if (command == null) {
            throw Refusal.notSimulated("the Redis command " + Ascii.toUpperCase(Texts.truncate(name, 40, "")));
        }
        Server server = call.instance.server();
        boolean writes = command.access() != Access.READ;
        if (!call.client.isReplay
                && (writes || name.equals("ping"))
                && server.hasSaveFailed
                && configuration.isOn("stop-writes-on-bgsave-error")
                && !configuration.get("save").isEmpty()) {
            throw new Refusal(CANNOT_PERSIST);
        } else if (!call.client.isReplay
                && writes
                && server.master != null
                && configuration.isOn("replica-read-only")) {
            throw new Refusal("READONLY You can't write against a read only replica.");
        }
        return command;
    }
}
