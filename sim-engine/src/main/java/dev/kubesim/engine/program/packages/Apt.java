package dev.kubesim.engine.program.packages;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.node.image.SystemPackage;
import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.client.Stations;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;
import java.util.Optional;

/** {@code apt-get} and {@code apt}: updating the lists, and installing. */
public final class Apt implements ContainerProgram {
    private static final int FAILED = 100;
    private static final String MIRROR = "deb.debian.org";
    private static final String LISTS = "/var/lib/apt/lists";
    private static final String RELEASE = MIRROR + "_InRelease";
    private static final String LOCK = "/var/lib/dpkg/lock-frontend";

    /** None of those after the first three changes which commands are installed. */
    private static final String OPTIONS = "y|yes|assume-yes q|quiet U|update o|option= f|fix-broken m|fix-missing"
            + " no-install-recommends no-install-suggests allow-unauthenticated force-yes reinstall";

    private static final ImmutableSet<String> OTHER_OPTIONS = ImmutableSet.of(
            "-c",
            "-d",
            "-h",
            "-s",
            "-t",
            "-u",
            "-v",
            "-V",
            "--allow-downgrades",
            "--allow-releaseinfo-change",
            "--auto-remove",
            "--download-only",
            "--dry-run",
            "--help",
            "--installed",
            "--only-upgrade",
            "--purge",
            "--simulate",
            "--upgradable",
            "--version");

    private static final ImmutableSet<String> OTHER_OPERATIONS = ImmutableSet.of(
            "autopurge",
            "autoremove",
            "build-dep",
            "changelog",
            "check",
            "depends",
            "dist-upgrade",
            "download",
            "full-upgrade",
            "help",
            "list",
            "policy",
            "purge",
            "reinstall",
            "remove",
            "satisfy",
            "search",
            "show",
            "source",
            "upgrade");

    @Stored("apt")
    record Asked() {}

    private final Stations stations;

    public Apt(Stations stations) {
        this.stations = stations;
    }

    @Override
    public Step run(ProgramContext context) {
        Context process = context.process();
        Options options;
        try {
            options = new Options(OPTIONS, process.arguments());
        } catch (Options.UnknownOptionException e) {
            if (OTHER_OPTIONS.contains(e.spelling())) {
                throw new NotSimulatedException("the option " + e.spelling() + " is not simulated");
            }
            process.stderr()
                    .println("E: Command line option " + e.spelling()
                            + " is not understood in combination with the other options");
            return Step.exit(FAILED);
        }
        return new Call(new Installation(context, stations), process, options).run();
    }

    private record Call(Installation system, Context process, Options options) {
        Step run() {
            if (system.context().state(Asked.class).isPresent()) {
                return takeAnswer();
            } else if (process.name().equals("apt") && !process.stdout().isTty()) {
                process.stderr()
                        .println("\nWARNING: apt does not have a stable CLI interface. Use with caution in scripts.\n");
            }
            String operation = options.operands().stream().findFirst().orElse("help");
            if (OTHER_OPERATIONS.contains(operation)) {
                throw new NotSimulatedException(operation + " is not simulated; update and install are");
            }
            return switch (operation) {
                case "update" -> names().isEmpty() ? update() : fail("The update command takes no arguments");
                case "install" -> install();
                case "clean", "autoclean" -> Step.exit(0);
                default -> fail("Invalid operation " + operation);
            };
        }

        /** A mirror that cannot be reached is only a warning, so it is the install after it that fails. */
        private Step update() {
            Optional<FileException.Reason> obstacle = system.touch(LISTS + "/partial", "lock");
            if (obstacle.isPresent()) {
                say("Reading package lists...");
                return fail("List directory " + LISTS + "/partial is missing. - Acquire (" + numbered(obstacle.get())
                        + ")");
            }
            Optional<String> trouble = system.whyUnreachable(MIRROR, 80).map(Call::inOwnWords);
            say((trouble.isPresent() ? "Err" : "Get") + ":1 http://" + MIRROR + "/debian stable InRelease");
            trouble.ifPresent(reason -> say("  " + reason));
            say("Reading package lists...");
            if (trouble.isPresent()) {
                process.stderr()
                        .println(
                                "W: Failed to fetch http://" + MIRROR + "/debian/dists/stable/InRelease  "
                                        + trouble.get()
                                        + "\nW: Some index files failed to download. They have been ignored, or old ones used instead.");
            } else {
                system.touch(LISTS, RELEASE);
            }
            return Step.exit(0);
        }

        private Step install() {
            if (options.has("U")) {
                update();
            }
            Optional<FileException.Reason> obstacle = system.touch("/var/lib/dpkg", "lock-frontend");
            if (obstacle.equals(Optional.of(FileException.Reason.READ_ONLY))) {
                process.stderr()
                        .println("W: Not using locking for read only lock file " + LOCK
                                + "\nW: Not using locking for read only lock file /var/lib/dpkg/lock");
            } else if (obstacle.isPresent()) {
                fail("Could not open lock file " + LOCK + " - open (" + numbered(obstacle.get()) + ")");
                return fail("Unable to acquire the dpkg frontend lock (" + LOCK + "), are you root?");
            }
            say("Reading package lists...\nBuilding dependency tree...\nReading state information...");
            if (!findsAll()) {
                return Step.exit(FAILED);
            }
            packages().stream()
                    .filter(system::has)
                    .forEach(each -> say(each.name() + " is already the newest version" + version(each) + "."));
            List<SystemPackage> wanted = wanted();
            if (!wanted.isEmpty()) {
                say("The following NEW packages will be installed:\n  "
                        + String.join(
                                " ", wanted.stream().map(SystemPackage::name).toList()));
            }
            say("0 upgraded, " + wanted.size() + " newly installed, 0 to remove and 0 not upgraded.");
            if (options.has("y") || isSilent() || wanted.stream().noneMatch(SystemPackage::bringsOthers)) {
                return unpack();
            }
            process.stdout().print("Do you want to continue? [Y/n] ");
            return takeAnswer();
        }

        /** Without lists, no package can be found that is not installed. */
        private boolean findsAll() {
            boolean hasLists = system.hasFile(LISTS + "/" + RELEASE);
            List<String> missing = names().stream()
                    .filter(name -> system.distribution()
                            .find(name)
                            .filter(found -> hasLists || system.has(found))
                            .isEmpty())
                    .toList();
            for (String name : missing) {
                if (!hasLists || system.distribution().absent().contains(name)) {
                    fail("Unable to locate package " + name);
                } else if (system.distribution().virtual().contains(name)) {
                    fail("Package '" + name + "' has no installation candidate");
                } else {
                    system.giveNotice(process.name(), List.of(name));
                }
            }
            return missing.isEmpty();
        }

        private Step takeAnswer() {
            Optional<String> answer = process.stdin().readLine();
            if (answer.isEmpty() && !process.stdin().isAtEnd()) {
                return Step.await(Wait.input(0, Wait.Need.LINE), new Asked());
            } else if (answer.filter(line -> "yY\n".indexOf(line.charAt(0)) >= 0)
                    .isPresent()) {
                return unpack();
            }
            process.stdout().println("Abort.");
            return Step.exit(1);
        }

        private Step unpack() {
            List<SystemPackage> wanted = wanted();
            Optional<String> trouble = wanted.isEmpty() ? Optional.empty() : system.whyUnreachable(MIRROR, 80);
            if (trouble.isPresent()) {
                fail("Failed to fetch http://" + MIRROR + "/debian/pool/main  " + inOwnWords(trouble.get()));
                return fail("Unable to fetch some archives, maybe run apt update or try with --fix-missing?");
            }
            for (SystemPackage each : wanted) {
                system.add(each);
                process.stdout().println("Setting up " + each.name() + version(each) + " ...");
            }
            return Step.exit(0);
        }

        private List<String> names() {
            return options.operands().subList(1, options.operands().size());
        }

        private List<SystemPackage> packages() {
            return names().stream()
                    .flatMap(name -> system.distribution().find(name).stream())
                    .distinct()
                    .toList();
        }

        private List<SystemPackage> wanted() {
            return packages().stream().filter(each -> !system.has(each)).toList();
        }

        /** {@code -qq} also answers yes. */
        private boolean isSilent() {
            return options.values("q").size() > 1;
        }

        private void say(String text) {
            process.stdout().print(isSilent() ? "" : text + "\n");
        }

        private Step fail(String message) {
            process.stderr().println((process.name().equals("apt") ? "Error: " : "E: ") + message);
            return Step.exit(FAILED);
        }

        private static String version(SystemPackage installed) {
            return installed.version().isEmpty() ? "" : " (" + installed.version() + ")";
        }

        private static String inOwnWords(String reason) {
            return reason.startsWith("Connection")
                    ? "Could not connect to " + MIRROR + ":80, connection timed out"
                    : "Temporary failure resolving '" + MIRROR + "'";
        }

        private static String numbered(FileException.Reason reason) {
            int number =
                    reason == FileException.Reason.READ_ONLY ? 30 : reason == FileException.Reason.NO_SPACE ? 28 : 13;
            return number + ": " + reason.text();
        }
    }
}
