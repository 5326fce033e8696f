package dev.kubesim.engine.program.nginx;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.nginx.config.Check;
import dev.kubesim.engine.program.nginx.config.ConfigException;
import dev.kubesim.engine.program.nginx.config.Configuration;
import dev.kubesim.engine.program.nginx.config.Expression;
import dev.kubesim.engine.program.nginx.config.Invocation;
import dev.kubesim.engine.program.nginx.config.Place;
import dev.kubesim.engine.program.nginx.config.Severity;
import dev.kubesim.engine.program.nginx.config.Units;
import dev.kubesim.engine.program.nginx.http.ErrorLog;
import dev.kubesim.engine.program.web.ConfigFiles;
import dev.kubesim.engine.program.web.Errno;
import dev.kubesim.engine.program.web.Version;
import dev.kubesim.engine.program.web.Wording;
import dev.kubesim.engine.shell.files.Accounts;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.files.User;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads the configuration, looks up what it names, and makes the files and folders that it needs. */
final class Loader {
    private static final int MAX_ADDRESSES = 256;

    private final ProgramContext context;
    private final Context process;
    private final ErrorLog log;
    private final ConfigFiles files;
    private final Configuration configuration;
    private final Map<String, List<String>> hosts = new TreeMap<>();
    private final Map<Check.KeyPair, String> certificates = new LinkedHashMap<>();
    /** It is told only of a configuration that is fit to run. */
    private final List<String> unsimulated = new ArrayList<>();

    private @Nullable User user;

    /** @throws ConfigException at the first fault, after the warnings that come before it */
    Loader(ProgramContext context, Invocation invocation, ErrorLog log) {
        this.context = context;
        this.process = context.process();
        this.log = log;
        try {
            files = ConfigFiles.read(context, invocation.file(), text -> Configuration.includesOf(text, invocation));
        } catch (BadInputException tooLarge) {
            throw new ConfigException(String.valueOf(tooLarge.getMessage()));
        }
        configuration =
                Configuration.of(files, invocation, new Version(context.image().version()), process);
        configuration.checks().forEach(this::perform);
        unsimulated.forEach(what -> context.notice(ErrorLog.notSimulated(what) + ", and is ignored"));
        if (user == null) {
            user = invocation.isRoot() ? account("nginx", "nginx", message -> message) : process.user();
        }
    }

    Configuration configuration() {
        return configuration;
    }

    ConfigFiles files() {
        return files;
    }

    /** Makes this what the master runs. */
    void applyTo(Master master) {
        master.invocation = configuration.invocation();
        master.files = files.toKeep(context.image());
        master.certificates = JsonObject.EMPTY;
        certificates.forEach((pair, chain) -> master.certificates = master.certificates.with(pair.name(), chain));
        master.workers.user = requireNonNull(user);
        master.workers.hosts = hosts.isEmpty() ? JsonObject.EMPTY : JsonObject.copyOf(hosts);
        master.workers.forgetUpstreams();
    }

    /** Makes the temporary folders, which it gives to the workers, and opens the logs. */
    void prepareFiles() {
        FileAccess access = process.files();
        int owner = requireNonNull(user).uid();
        for (String folder : configuration.temporaryFolders()) {
            if (!access.exists(folder)) {
                require(() -> access.create(folder, Inode.directory(0700)), "mkdir() '%s'", folder);
            }
            Inode made = access.stat(folder);
            if (configuration.invocation().isRoot() && made.uid() != owner) {
                require(() -> access.changeOwner(folder, owner, made.gid()), "chown('%s', %s)", folder, owner);
            }
        }
        for (String path : configuration.logs()) {
            require(() -> access.append(path, Bytes.EMPTY), "open() '%s'", path);
        }
    }

    /** @param call names the system call, for the message if it fails */
    static void require(Runnable action, String call, Object... values) {
        Errno.ofTrying(action).ifPresent(errno -> {
            throw new ConfigException(Wording.of(call, values) + " failed " + errno);
        });
    }

    private void perform(Check check) {
        process.charge(500);
        if (check instanceof Check.Fault fault) {
            throw new ConfigException(fault.message());
        } else if (check instanceof Check.Warning warning) {
            log.write(Severity.WARN, warning.message());
        } else if (check instanceof Check.Unsimulated ignored) {
            unsimulated.add(ignored.what());
        } else if (check instanceof Check.Host host) {
            resolve(host);
        } else if (check instanceof Check.Account account) {
            user = account(
                    account.user(), account.group(), message -> account.place().say("%s", message));
        } else if (check instanceof Check.Compiles compiles) {
            compile(compiles.expression(), compiles.place());
        } else if (check instanceof Check.KeyPair pair) {
            load(pair);
        } else if (check instanceof Check.Opens opens) {
            new Certificates(process).open(opens);
        }
    }

    /** Many servers may share one pair. */
    private void load(Check.KeyPair pair) {
        try {
            certificates.computeIfAbsent(pair, new Certificates(process)::load);
        } catch (NotSimulatedException lacking) {
            context.notice("nginx: " + lacking.getMessage() + ", so no authority vouches for this server");
        }
    }

    private void resolve(Check.Host host) {
        List<String> addresses = hosts.computeIfAbsent(
                host.name(),
                name -> context.upstreams().resolve(name).addresses().stream()
                        .limit(MAX_ADDRESSES)
                        .toList());
        if (addresses.isEmpty()) {
            throw new ConfigException(host.failure());
        }
    }

    private User account(String name, String group, UnaryOperator<String> withPlace) {
        Accounts accounts = Accounts.of(process.files());
        int uid = accounts.uid(name)
                .filter(found -> Units.number(name) < 0)
                .orElseThrow(() -> new ConfigException(withPlace.apply(Wording.of("getpwnam('%s') failed", name))));
        int gid = accounts.gid(group)
                .orElseThrow(() -> new ConfigException(withPlace.apply(Wording.of("getgrnam('%s') failed", group))));
        return new User(uid, gid);
    }

    private void compile(Expression expression, Place place) {
        try {
            expression.compile(process);
        } catch (BadInputException unreadable) {
            expression.fault().ifPresent(fault -> {
                throw new ConfigException(place.say("%s", fault));
            });
            unsimulated.add(Wording.of("the expression '%s', which RE2 cannot read,", expression.source()));
        }
    }
}
