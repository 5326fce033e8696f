package dev.kubesim.engine.program.nginx;

import com.google.common.collect.Lists;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.nginx.config.ConfigException;
import dev.kubesim.engine.program.nginx.config.Configuration;
import dev.kubesim.engine.program.nginx.config.LogTarget;
import dev.kubesim.engine.program.nginx.config.Severity;
import dev.kubesim.engine.program.nginx.config.Units;
import dev.kubesim.engine.program.nginx.http.ErrorLog;
import dev.kubesim.engine.program.web.Errno;
import dev.kubesim.engine.program.web.LogFiles;
import dev.kubesim.engine.shell.files.Capability;
import dev.kubesim.engine.shell.files.User;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;

/** A running master, during one step: it starts and replaces its workers, and follows signals. */
final class MasterProcess {
    private static final List<Signal> TRAPPED =
            List.of(Signal.HUP, Signal.INT, Signal.QUIT, Signal.TERM, Signal.USR1, Signal.USR2, Signal.CHLD);
    private static final ProgramContext.Use USE = new ProgramContext.Use(1, 3 << 20, 0, 1);
    private static final long STOP_MILLIS = 100;
    private static final int MAX_WORKERS = 64;

    private final ProgramContext context;
    private final Context process;
    private final Master master;
    private final StringBuilder notices = new StringBuilder();
    private Configuration configuration;

    MasterProcess(ProgramContext context, Master master, Configuration configuration) {
        this.context = context;
        this.process = context.process();
        this.master = master;
        this.configuration = configuration;
    }

    Step start() {
        note("using the \"epoll\" event method");
        note("nginx/" + context.image().version());
        try {
            writePidFile(configuration.pidFile());
        } catch (ConfigException fault) {
            flush();
            new ErrorLog(context, log().targets(), true).write(Severity.EMERG, fault.text());
            return Step.exit(1);
        }
        settleIn();
        return await();
    }

    /** Nothing that it lacks may end it, and its log shows no start. */
    Step adopt() {
        Errno.ofTrying(() -> process.files().write(configuration.pidFile(), pid()));
        settleIn();
        notices.setLength(0);
        return carryOn();
    }

    private void settleIn() {
        process.shareFiles(Lists.asList(
                configuration.pidFile(), configuration.temporaryFolders().toArray(String[]::new)));
        TRAPPED.forEach(process.signals()::trap);
        process.setTitle(String.join(
                " ",
                Lists.asList("nginx: master process nginx", process.arguments().toArray(String[]::new))));
        context.use(USE);
        context.keep(master);
        startWorkers();
    }

    Step carryOn() {
        for (var signal = process.signals().take();
                signal.isPresent();
                signal = process.signals().take()) {
            if (master.stage != Master.Stage.STOPPING) {
                follow(signal.get());
            }
        }
        if (master.stage == Master.Stage.STOPPING && process.now() >= master.dueMillis) {
            process.workers().pids().forEach(pid -> noteEnd(pid, "with code 0"));
            Errno.ofTrying(() -> process.files().delete(configuration.pidFile()));
            note("exit");
            flush();
            return Step.exit(0);
        }
        return await();
    }

    private Step await() {
        flush();
        return Step.await(
                master.stage == Master.Stage.STOPPING
                        ? Wait.until(master.dueMillis)
                        : LogFiles.untilChangeUnder(process, configuration.folders()));
    }

    private void follow(Signal signal) {
        OptionalInt sender =
                signal == Signal.CHLD ? OptionalInt.empty() : process.signals().sender();
        String received = "signal " + signal.number() + " (SIG" + signal + ") received"
                + (sender.isPresent() ? " from " + sender.getAsInt() : "");
        switch (signal) {
            case HUP -> {
                note(received + ", reconfiguring");
                reload();
            }
            case USR1 -> {
                note(received + ", reopening logs");
                configuration.logs().forEach(path -> LogFiles.open(context, path));
                note("reopening logs");
            }
            case USR2 -> context.notice(ErrorLog.notSimulated("changing the binary"));
            case CHLD ->
                process.workers().takeEnded().forEach(ended -> {
                    note(received + " from " + ended.pid());
                    flush();
                    log().write(
                                    Severity.ALERT,
                                    "worker process " + ended.pid() + " exited on signal "
                                            + ended.signal().number());
                    note("start worker process " + ended.successor());
                });
            default -> {
                note(received + (signal == Signal.QUIT ? ", shutting down" : ", exiting"));
                noteWorkersLeave(process.workers().pids(), signal == Signal.QUIT);
                context.setAccepting(false);
                master.stage = Master.Stage.STOPPING;
                master.dueMillis = process.now() + STOP_MILLIS;
            }
        }
    }

    /** A configuration that fails anywhere leaves the old one running. */
    private void reload() {
        note("reconfiguring");
        flush();
        Master next = new Master();
        try {
            Loader loader = new Loader(context, new CommandLine(process).invocation(), log());
            loader.prepareFiles();
            loader.applyTo(next);
            List<String> conflicts = new Listening(context, loader.configuration(), next.workers.hosts).conflicts();
            for (int attempt = 0; attempt < Listening.ATTEMPTS; attempt++) {
                conflicts.forEach(conflict -> log().write(Severity.EMERG, conflict));
            }
            if (!conflicts.isEmpty()) {
                throw new ConfigException(Listening.GIVING_UP);
            }
            movePidFile(loader.configuration());
            loader.applyTo(master);
        } catch (ConfigException fault) {
            log().write(fault.severity(), fault.text());
            return;
        } catch (BadInputException badOption) {
            log().write(Severity.EMERG, String.valueOf(badOption.getMessage()));
            return;
        }
        List<Integer> former = process.workers().pids();
        note("using the \"epoll\" event method");
        startWorkers();
        noteWorkersLeave(former, true);
        former.forEach(pid -> noteEnd(pid, "with code 0"));
    }

    private void movePidFile(Configuration next) {
        String former = configuration.pidFile();
        if (!next.pidFile().equals(former)) {
            writePidFile(next.pidFile());
            Errno.ofTrying(() -> process.files().delete(former));
        }
        configuration = next;
    }

    private Bytes pid() {
        return Bytes.utf8(process.id().pid() + "\n");
    }

    private void writePidFile(String path) {
        Loader.require(() -> process.files().write(path, pid()), "open() '%s'", path);
    }

    private void startWorkers() {
        new Listening(context, configuration, master.workers.hosts).listen();
        String wanted = configuration.main().value("worker_processes", "1");
        int count = (int) Math.min(MAX_WORKERS, wanted.equals("auto") ? process.processors() : Units.number(wanted));
        User user = master.workers.user;
        List<Integer> pids = process.workers().start(user, Collections.nCopies(count, "nginx: worker process"));
        note("start worker processes");
        pids.forEach(pid -> note("start worker process " + pid));
        boolean mayDrop = !master.invocation.isRoot()
                || process.privileges().credentials().mayBecome(user);
        master.stage = mayDrop && count > 0 ? Master.Stage.SERVING : Master.Stage.DESERTED;
        if (!mayDrop) {
            flush();
            String call = process.privileges().has(Capability.SETGID) ? "setuid(" + user.uid() : "setgid(" + user.gid();
            for (int pid : pids) {
                log().write(Severity.EMERG, pid, call + ") failed " + Errno.NOT_PERMITTED);
                log().write(
                                Severity.ALERT,
                                "worker process " + pid + " exited with fatal code 2 and cannot be respawned");
            }
            process.workers().start(user, List.of());
        }
    }

    private void noteWorkersLeave(List<Integer> pids, boolean isGraceful) {
        for (int pid : pids) {
            (isGraceful ? List.of("gracefully shutting down", "exiting", "exit") : List.of("exiting", "exit"))
                    .forEach(message -> notices.append(ErrorLog.notice(pid, message)));
        }
    }

    private void noteEnd(int pid, String how) {
        note("signal 17 (SIGCHLD) received from " + pid);
        note("worker process " + pid + " exited " + how);
    }

    private void note(String message) {
        notices.append(ErrorLog.notice(process.id().pid(), message));
    }

    private void flush() {
        if (!notices.isEmpty()) {
            log().writeNotices(notices);
            notices.setLength(0);
        }
    }

    private ErrorLog log() {
        return new ErrorLog(context, LogTarget.of(configuration.main(), configuration.invocation()), false);
    }
}
