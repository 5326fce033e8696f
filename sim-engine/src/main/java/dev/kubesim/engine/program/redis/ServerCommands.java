package dev.kubesim.engine.program.redis;

import static dev.kubesim.engine.program.redis.Commands.Access.READ;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.program.database.Link;
import dev.kubesim.engine.program.database.Vocabulary;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.text.Glob;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The commands for the connection, the configuration, the files and replication. */
final class ServerCommands {
    private static final ImmutableSet<String> IMMUTABLE = Vocabulary.of(
            "databases daemonize logfile pidfile replicaof slaveof appendfilename appenddirname cluster-enabled supervised unixsocket tcp-backlog io-threads aclfile enable-protected-configs enable-debug-command enable-module-command");

    private ServerCommands() {}

    static void addTo(Commands.Table table) {
        table.add("ping", -1, READ, ServerCommands::ping);
        table.add("echo", 2, READ, call -> Reply.bulk(call.word(1)));
        table.add("auth", -2, READ, ServerCommands::authenticate);
        table.add("select", 2, READ, ServerCommands::select);
        table.add("quit", -1, READ, ServerCommands::quit);
        table.add(
                "time",
                1,
                READ,
                call -> Reply.strings(List.of(
                        Long.toString(call.instance.now() / 1000), Long.toString(call.instance.now() % 1000 * 1000))));
        table.add("multi", 1, READ, ServerCommands::multi);
        table.add("exec", 1, READ, call -> endTransaction(call, true));
        table.add("discard", 1, READ, call -> endTransaction(call, false));
        table.add("config", -2, READ, ServerCommands::config);
        table.add("info", -1, READ, Info::of);
        table.add("role", 1, READ, Info::role);
        table.add("save", 1, READ, call -> new Persistence(call.instance).save() ? Reply.OK : Reply.error("ERR"));
        table.add("bgsave", -1, READ, ServerCommands::saveInBackground);
        table.add("bgrewriteaof", 1, READ, ServerCommands::rewrite);
        table.add("lastsave", 1, READ, call -> Reply.of(call.instance.server().savedAtMillis / 1000));
        table.add("shutdown", -1, READ, ServerCommands::shutDown);
        table.add("replicaof", 3, READ, ServerCommands::follow);
        table.add("slaveof", 3, READ, ServerCommands::follow);
        table.add("replconf", -3, READ, ServerCommands::describeReplica);
        table.add("psync", -3, READ, ServerCommands::synchronize);
    }

    private static Reply ping(Call call) {
        if (call.words.size() > 2) {
            throw Refusal.arity("ping");
        }
        return call.words.size() == 2 ? Reply.bulk(call.word(1)) : Reply.status("PONG");
    }

    private static Reply authenticate(Call call) {
        String password = call.instance.configuration().get("requirepass");
        if (call.words.size() > 3) {
            throw Refusal.syntax();
        } else if (call.words.size() == 2 && password.isEmpty()) {
            throw new Refusal(
                    "ERR AUTH <password> called without any password configured for the default user. Are you sure your configuration is correct?");
        } else if ((call.words.size() == 3 && !call.word(1).equals("default"))
                || (!password.isEmpty() && !password.equals(call.words.get(call.words.size() - 1)))) {
            throw new Refusal("WRONGPASS invalid username-password pair or user is disabled.");
        }
        call.client.isAuthenticated = true;
        return Reply.OK;
    }

    private static Reply select(Call call) {
        if (call.integer(1) < 0
                || call.integer(1) >= call.instance.configuration().number("databases")) {
            throw new Refusal("ERR DB index is out of range");
        }
        call.client.database = (int) call.integer(1);
        return Reply.OK;
    }

    private static Reply quit(Call call) {
        call.client.isClosing = true;
        return Reply.OK;
    }

    private static Reply multi(Call call) {
        if (call.client.queued != null) {
            throw new Refusal("ERR MULTI calls can not be nested");
        }
        call.client.queued = new ArrayList<>();
        call.client.queuedBytes = 0;
        call.client.hasQueuedMistake = false;
        return Reply.OK;
    }

    private static Reply endTransaction(Call call, boolean runs) {
        List<List<String>> queued = call.client.queued;
        if (queued == null) {
            throw new Refusal("ERR " + Ascii.toUpperCase(call.name()) + " without MULTI");
        }
        call.client.queued = null;
        if (!runs) {
            return Reply.OK;
        } else if (call.client.hasQueuedMistake) {
            throw new Refusal("EXECABORT Transaction discarded because of previous errors.");
        }
        Reply replies = Reply.array(queued.stream()
                .map(words -> Commands.run(call.instance, call.client, words))
                .toList());
        call.client.blocked = null;
        Memory.requireWithinLimit(replies.size());
        return replies;
    }

    private static Reply config(Call call) {
        return switch (call.keyword(1)) {
            case "get" -> configGet(call);
            case "set" -> configSet(call);
            case "rewrite" ->
                throw call.instance.configuration().file.isEmpty()
                        ? new Refusal("ERR The server is running without a config file")
                        : Refusal.notSimulated("CONFIG REWRITE");
            case "resetstat", "help" -> throw Refusal.notSimulated("CONFIG " + Ascii.toUpperCase(call.word(1)));
            default ->
                throw new Refusal(
                        "ERR unknown subcommand '" + Texts.truncate(call.word(1), 128, "") + "'. Try CONFIG HELP.");
        };
    }

    private static Reply configGet(Call call) {
        if (call.words.size() < 3) {
            throw Refusal.arity("config|get");
        }
        Context process = call.instance.process();
        return Reply.strings(call.from(2).stream()
                .map(Ascii::toLowerCase)
                .flatMap(pattern -> Configuration.DEFAULTS.containsKey(pattern)
                        ? Stream.of(pattern)
                        : Configuration.DEFAULTS.keySet().stream().filter(new Glob(pattern, process)::matches))
                .distinct()
                .flatMap(name -> Stream.of(
                        name,
                        name.equals("dir")
                                ? Reply.fromUnicode(process.directory())
                                : call.instance.configuration().get(name)))
                .toList());
    }

    private static Reply configSet(Call call) {
        if (call.words.size() < 4) {
            throw Refusal.arity("config|set");
        } else if (call.words.size() % 2 != 0) {
            throw Refusal.syntax();
        }
        Configuration configuration = call.instance.configuration();
        for (List<String> pair : call.pairs(2)) {
            check(call, Ascii.toLowerCase(pair.get(0)), pair.get(1));
        }
        boolean wasAppending = configuration.isOn("appendonly");
        call.pairs(2).forEach(pair -> configuration.set(Ascii.toLowerCase(pair.get(0)), pair.get(1)));
        if (!wasAppending && configuration.isOn("appendonly")) {
            new Persistence(call.instance).rewriteInBackground();
        }
        return Reply.OK;
    }

    private static void check(Call call, String name, String value) {
        call.charge(5000);
        if (!Configuration.DEFAULTS.containsKey(name)) {
            throw new Refusal("ERR Unknown option or number of arguments for CONFIG SET - '" + name + "'");
        }
        Configuration trial = new Configuration();
        try {
            if (IMMUTABLE.contains(name)) {
                throw new Refusal("can't set immutable config");
            } else if (name.matches("dir|dbfilename")
                    && call.instance
                            .configuration()
                            .get("enable-protected-configs")
                            .equals("no")) {
                throw new Refusal("can't set protected config");
            }
            trial.set(name, value);
        } catch (Refusal refusal) {
            throw new Refusal(
                    "ERR CONFIG SET failed (possibly related to argument '" + name + "') - " + refusal.text());
        }
        if (trial.notice(name).isPresent() || name.matches("dir|port|bind")) {
            throw Refusal.notSimulated("CONFIG SET " + name);
        }
    }

    private static Reply saveInBackground(Call call) {
        new Persistence(call.instance).saveInBackground();
        return Reply.status("Background saving started");
    }

    private static Reply rewrite(Call call) {
        new Persistence(call.instance).rewriteInBackground();
        return Reply.status("Background append only file rewriting started");
    }

    private static Reply shutDown(Call call) {
        List<String> options = Lists.transform(call.from(1), Ascii::toLowerCase);
        if (!options.stream().allMatch(option -> option.matches("(no)?save|now|force"))) {
            throw Refusal.syntax();
        }
        boolean saves = options.contains("save")
                || (!options.contains("nosave")
                        && !call.instance.configuration().get("save").isEmpty());
        if (!new Persistence(call.instance).prepareToExit(saves) && !options.contains("force")) {
            throw new Refusal("ERR Errors trying to SHUTDOWN. Check logs.");
        }
        call.instance.server().stage = Server.Stage.STOPPING;
        call.instance.server().stageEndMillis = call.instance.now();
        return Reply.OK;
    }

    private static Reply follow(Call call) {
        Configuration configuration = call.instance.configuration();
        String before = configuration.get("replicaof");
        try {
            configuration.set("replicaof", call.word(1) + " " + call.word(2));
        } catch (Refusal refusal) {
            throw new Refusal("ERR " + refusal.text());
        }
        if (before.equals(configuration.get("replicaof"))) {
            return before.isEmpty() ? Reply.OK : Reply.status("OK Already connected to specified master");
        }
        Link.hangUp(call.instance.context());
        call.instance.server().master = configuration.get("replicaof").isEmpty() ? null : new MasterLink();
        call.instance.log(
                call.instance.server().master == null
                        ? "* MASTER MODE enabled (user request)"
                        : "* REPLICAOF " + call.word(1) + ":" + call.word(2) + " enabled (user request)");
        return Reply.OK;
    }

    private static Reply describeReplica(Call call) {
        if (call.keyword(1).equals("listening-port")) {
            call.client.replicaPort = Ints.saturatedCast(call.integer(2));
        }
        return Reply.OK;
    }

    /** Every synchronization is a full one. What was written before it must not be sent again. */
    private static Reply synchronize(Call call) {
        String replica = call.client.ip + ":" + call.client.replicaPort;
        new Persistence(call.instance).passOnWrites();
        call.instance.server().sentDatabase = -1;
        call.client.isReplica = true;
        call.instance.log("* Replica " + replica + " asks for synchronization");
        call.instance.log("* Synchronization with replica " + replica + " succeeded");
        return Reply.bulk(call.keyspace().dump(call.instance.process()));
    }
}
