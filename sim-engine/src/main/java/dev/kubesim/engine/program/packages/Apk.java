package dev.kubesim.engine.program.packages;

import dev.kubesim.engine.node.image.SystemPackage;
import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.client.Stations;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;
import java.util.Optional;

/** Alpine's {@code apk update} and {@code apk add}, in the words of apk-tools 2.14. It fetches its index when it needs it. */
public final class Apk implements ContainerProgram {
    private static final int NO_DATABASE = 99;
    /** Each package counts for one more. */
    private static final int BASE_MEBIBYTES = 4;

    private static final String MIRROR = "dl-cdn.alpinelinux.org";
    private static final List<String> REPOSITORIES = List.of("main", "community");
    private static final String OPTIONS = "q|quiet no-cache no-progress U|update-cache|update u|upgrade";

    private final Stations stations;

    public Apk(Stations stations) {
        this.stations = stations;
    }

    @Override
    public Step run(ProgramContext context) {
        Context process = context.process();
        if (process.arguments().contains("-y")) {
            process.stderr().println("apk: unrecognized option: y");
            return Step.exit(1);
        }
        Options options = Utility.options(process, OPTIONS);
        String verb = options.operands().stream().findFirst().orElse("help");
        if (!verb.equals("add") && !verb.equals("update")) {
            throw new NotSimulatedException(verb + " is not simulated; update and add are");
        }
        Installation system = new Installation(context, stations);
        Optional<FileException.Reason> obstacle = system.touch("/lib/apk/db", "lock");
        if (obstacle.isPresent()) {
            String reason = obstacle.get().text();
            process.stderr()
                    .println("ERROR: Unable to lock database: " + reason + "\nERROR: Failed to open apk database: "
                            + reason);
            return Step.exit(NO_DATABASE);
        }
        boolean hasIndex = fetchIndex(system, options);
        if (verb.equals("update")) {
            say(
                    hasIndex
                            ? "OK: " + system.distribution().packages().size() + " distinct packages available"
                            : "2 unavailable, 0 stale; " + installedCount(system) + " distinct packages available",
                    system,
                    options);
            return Step.exit(hasIndex ? 0 : REPOSITORIES.size());
        }
        return add(options.operands().subList(1, options.operands().size()), hasIndex, system, options);
    }

    private static boolean fetchIndex(Installation system, Options options) {
        Optional<String> trouble = system.whyUnreachable(MIRROR, 443);
        for (String repository : REPOSITORIES) {
            String url = "https://" + MIRROR + "/alpine/v3.22/" + repository;
            say("fetch " + url + "/x86_64/APKINDEX.tar.gz", system, options);
            trouble.ifPresent(reason -> system.context()
                    .process()
                    .stderr()
                    .println("WARNING: updating and opening " + url + ": "
                            + (reason.startsWith("Connection")
                                    ? "operation timed out"
                                    : "temporary error (try again later)")));
        }
        return trouble.isEmpty();
    }

    private static Step add(List<String> names, boolean hasIndex, Installation system, Options options) {
        List<String> missing = names.stream()
                .filter(name -> system.distribution()
                        .find(name)
                        .filter(found -> hasIndex || system.has(found))
                        .isEmpty())
                .toList();
        List<String> absent = missing.stream()
                .filter(name -> !hasIndex || system.distribution().absent().contains(name))
                .toList();
        if (!absent.isEmpty()) {
            StringBuilder text = new StringBuilder("ERROR: unable to select packages:");
            absent.forEach(
                    name -> text.append("\n  " + name + " (no such package):\n    required by: world[" + name + "]"));
            system.context().process().stderr().println(text.toString());
            return Step.exit(Math.min(absent.size(), NO_DATABASE));
        } else if (!missing.isEmpty()) {
            system.giveNotice("apk", missing);
            return Step.exit(1);
        }
        List<SystemPackage> wanted = names.stream()
                .flatMap(name -> system.distribution().find(name).stream())
                .distinct()
                .filter(each -> !system.has(each))
                .toList();
        for (int index = 0; index < wanted.size(); index++) {
            system.add(wanted.get(index));
            say(
                    "(" + (index + 1) + "/" + wanted.size() + ") Installing "
                            + wanted.get(index).name(),
                    system,
                    options);
        }
        say(
                "OK: " + (BASE_MEBIBYTES + installedCount(system)) + " MiB in " + installedCount(system) + " packages",
                system,
                options);
        return Step.exit(0);
    }

    private static long installedCount(Installation system) {
        return system.distribution().packages().values().stream()
                .filter(system::has)
                .count();
    }

    private static void say(String line, Installation system, Options options) {
        system.context().process().stdout().print(options.has("q") ? "" : line + "\n");
    }
}
