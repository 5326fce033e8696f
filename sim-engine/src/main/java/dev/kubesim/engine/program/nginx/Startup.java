package dev.kubesim.engine.program.nginx;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.nginx.config.ConfigException;
import dev.kubesim.engine.program.nginx.config.Configuration;
import dev.kubesim.engine.program.nginx.config.LogTarget;
import dev.kubesim.engine.program.nginx.config.Severity;
import dev.kubesim.engine.program.nginx.config.Units;
import dev.kubesim.engine.program.nginx.http.ErrorLog;
import dev.kubesim.engine.program.web.Daemons;
import dev.kubesim.engine.program.web.Errno;
import dev.kubesim.engine.program.web.LogFiles;
import dev.kubesim.engine.program.web.Signals;
import dev.kubesim.engine.program.web.Wording;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What the command does before a master runs: it tells its version, tests, signals, or reads its configuration and binds. */
final class Startup {
    private static final String USAGE = """
            Usage: nginx [-?hvVtTq] [-s signal] [-p prefix]
                         [-e filename] [-c filename] [-g directives]

            Options:
              -?,-h         : this text
              -v            : print the version
              -V            : print the version and how it was built
              -t            : check the configuration
              -T            : check the configuration, and print it
              -q            : while checking, print only faults
              -s signal     : tell the master process to stop, quit, reopen or reload
              -p prefix     : where relative paths start (default: /etc/nginx/)
              -e filename   : the error log (default: /var/log/nginx/error.log)
              -c filename   : the configuration (default: /etc/nginx/nginx.conf)
              -g directives : more directives for the main context
            """;
    private static final String BUILD = "TLS SNI support enabled\nconfigure arguments: --prefix=/etc/nginx"
            + " --sbin-path=/usr/sbin/nginx --conf-path=/etc/nginx/nginx.conf --error-log-path=/var/log/nginx/error.log"
            + " --http-log-path=/var/log/nginx/access.log --pid-path=/run/nginx.pid --user=nginx --group=nginx"
            + " --with-http_realip_module --with-http_ssl_module --with-http_stub_status_module --with-http_sub_module";

    private final ProgramContext context;
    private final Context process;
    private final CommandLine options;
    private final ErrorLog log;

    Startup(ProgramContext context) {
        this.context = context;
        this.process = context.process();
        this.options = new CommandLine(process);
        this.log = new ErrorLog(context, List.of(new LogTarget(options.firstLog(), Severity.NOTICE)), true);
    }

    Step begin() {
        if (options.has('v') || options.has('V') || options.has('h')) {
            process.stderr().println("nginx version: nginx/" + context.image().version());
            process.stderr().print((options.has('h') ? USAGE + "\n" : "") + (options.has('V') ? BUILD + "\n" : ""));
            if (!options.isTest()) {
                return Step.exit(0);
            }
        }
        if (!options.firstLog().equals(LogTarget.STANDARD_ERROR)) {
            LogFiles.open(context, options.firstLog())
                    .ifPresent(errno -> say(
                            "[alert] could not open error log file: open() '%s' failed %s", options.firstLog(), errno));
        }
        return orFail(() -> {
            Loader loader = new Loader(context, options.invocation(), log);
            if (options.isTest()) {
                return test(loader);
            }
            return options.signal()
                    .map(signal -> signal(loader.configuration(), signal))
                    .orElseGet(() -> start(loader));
        });
    }

    Step bindAgain(Master master) {
        return process.now() < master.dueMillis
                ? Step.await(Wait.until(master.dueMillis))
                : orFail(() -> bind(master, master.configuration(context)));
    }

    private Step orFail(Supplier<Step> action) {
        try {
            return action.get();
        } catch (ConfigException fault) {
            log.write(fault.severity(), fault.text());
            if (options.isTest()) {
                say("configuration file %s test failed", options.invocation().file());
            }
            return Step.exit(1);
        }
    }

    private Step test(Loader loader) {
        Configuration configuration = loader.configuration();
        String file = configuration.invocation().file();
        if (!options.has('q')) {
            say("the configuration file %s syntax is ok", file);
        }
        Loader.require(
                () -> process.files().append(configuration.pidFile(), Bytes.EMPTY),
                "open() '%s'",
                configuration.pidFile());
        loader.prepareFiles();
        Master unused = new Master();
        loader.applyTo(unused);
        new Listening(context, configuration, unused.workers.hosts).conflicts();
        if (!options.has('q')) {
            say("configuration file %s test is successful", file);
        }
        for (String path : options.has('T') ? configuration.files() : List.<String>of()) {
            process.stdout()
                    .println("# configuration file " + path + ":\n"
                            + loader.files().text(path));
        }
        return Step.exit(0);
    }

    private Step signal(Configuration configuration, Signal signal) {
        log.write(Severity.NOTICE, "signal process started");
        String path = configuration.pidFile();
        Optional<String> failure = Errno.ofTrying(() -> process.files().read(path))
                .map(errno -> Wording.of("open() '%s' failed %s", path, errno));
        String text = failure.isPresent()
                ? ""
                : CharMatcher.anyOf("\r\n")
                        .trimTrailingFrom(process.files().read(path).text());
        long pid = Units.number(text);
        if (pid < 0 || pid > Integer.MAX_VALUE) {
            log.write(
                    Severity.ERROR,
                    failure.orElse(Wording.of("invalid PID number '%s' in '%s'", Texts.truncate(text, 22, ""), path)));
            return Step.exit(1);
        }
        Optional<Errno> refusal = Signals.send(process, (int) pid, signal);
        refusal.ifPresent(
                errno -> log.write(Severity.ALERT, "kill(" + pid + ", " + signal.number() + ") failed " + errno));
        return Step.exit(refusal.isPresent() ? 1 : 0);
    }

    private Step start(Loader loader) {
        loader.prepareFiles();
        Master master = new Master();
        loader.applyTo(master);
        return bind(master, loader.configuration());
    }

    private Step bind(Master master, Configuration configuration) {
        if (master.bindAttempts == Listening.ATTEMPTS) {
            throw new ConfigException(Listening.GIVING_UP);
        }
        List<String> conflicts = new Listening(context, configuration, master.workers.hosts).conflicts();
        if (!conflicts.isEmpty()) {
            conflicts.forEach(conflict -> log.write(Severity.EMERG, conflict));
            log.write(Severity.NOTICE, "try again to bind() after " + Listening.RETRY_MILLIS + "ms");
            master.bindAttempts++;
            master.dueMillis = process.now() + Listening.RETRY_MILLIS;
            return Step.await(Wait.until(master.dueMillis), master);
        } else if (!configuration.main().flag("daemon", true)) {
            return new MasterProcess(context, master, configuration).start();
        }
        master.stage = Master.Stage.DETACHED;
        Daemons.detach(context, Nginx.NAME, master, configuration.logs());
        return Step.exit(0);
    }

    private void say(String template, Object... values) {
        process.stderr().println("nginx: " + Wording.of(template, values));
    }
}
