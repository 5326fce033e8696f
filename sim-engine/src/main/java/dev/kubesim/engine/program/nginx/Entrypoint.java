package dev.kubesim.engine.program.nginx;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.web.Version;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Executable;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The official image's /docker-entrypoint.sh. Before nginx, it runs what is in /docker-entrypoint.d. The image's own steps there
 * are files of this program too, and it takes them itself.
 */
public final class Entrypoint implements ContainerProgram {
    public static final String NAME = "nginx-entrypoint";

    private static final String SELF = "/docker-entrypoint.sh";
    private static final String FOLDER = "/docker-entrypoint.d/";

    /** It prints the variables after the file's own output, each ended by a zero byte. */
    private static final String SOURCE = "set -e; . \"$0\" >&2; exec env -0";

    /**
     * It waits for one of the user's scripts.
     *
     * @param remaining the files after that one
     * @param variables the environment, as the files so far have left it
     */
    @Stored("nginx-entrypoint")
    record Waiting(ProcessId child, boolean isSourced, List<String> remaining, SortedMap<String, String> variables) {}

    @Override
    public Step run(ProgramContext context) {
        Context process = context.process();
        Waiting waiting = context.state(Waiting.class).orElse(null);
        if (waiting != null) {
            return resume(context, waiting);
        }
        EntrypointSteps steps = new EntrypointSteps(context, process.environment());
        if (!process.name().equals(FilePaths.name(SELF))) {
            steps.take(process.name());
            steps.flush();
            return Step.exit(0);
        }
        String command = process.arguments().stream().findFirst().orElse("");
        if (!List.of("nginx", "nginx-debug").contains(command)
                || !new Version(context.image().version()).isAtLeast(1, 18)) {
            return handOver(process, steps);
        }
        List<String> scripts = steps.filesUnder(FOLDER).stream()
                .sorted(Entrypoint::inVersionOrder)
                .toList();
        if (scripts.isEmpty()) {
            steps.say(SELF + ": No files found in " + FOLDER + ", skipping configuration");
            return handOver(process, steps);
        }
        steps.say(SELF + ": " + FOLDER + " is not empty, will attempt to perform configuration");
        steps.say(SELF + ": Looking for shell scripts in " + FOLDER);
        return runEach(process, steps, scripts);
    }

    private static Step resume(ProgramContext context, Waiting waiting) {
        Context process = context.process();
        if (process.children().isRunning(waiting.child())) {
            return Step.await(Wait.child(waiting.child()));
        }
        String listing = process.children().takeOutput(waiting.child()).text();
        int exitCode = process.children().takeExitCode(waiting.child()).orElse(0);
        if (exitCode != 0) {
            return Step.exit(exitCode);
        }
        SortedMap<String, String> variables = waiting.isSourced() ? variablesIn(listing) : waiting.variables();
        return runEach(process, new EntrypointSteps(context, variables), waiting.remaining());
    }

    private static Step runEach(Context process, EntrypointSteps steps, List<String> scripts) {
        for (int index = 0; index < scripts.size(); index++) {
            FileAccess files = process.files();
            String path = scripts.get(index);
            boolean isSourced = path.endsWith(".envsh");
            if (!isSourced && !path.endsWith(".sh")) {
                steps.say(SELF + ": Ignoring " + path);
            } else if (!files.permits(path, Inode.EXECUTE)) {
                steps.say(SELF + ": Ignoring " + path + ", not executable");
            } else {
                steps.say(SELF + (isSourced ? ": Sourcing " : ": Launching ") + path);
                if (files.stat(path).type() != Inode.Type.PROGRAM) {
                    steps.flush();
                    Launch launch = isSourced
                            ? Launch.of("sh", "-c", SOURCE, path).capturingOutput()
                            : Launch.of("sh", "-c", "\"$1\"", SELF, path);
                    ProcessId child = process.children().spawn(launch.withEnvironment(steps.variables()));
                    List<String> remaining = List.copyOf(scripts.subList(index + 1, scripts.size()));
                    return Step.await(Wait.child(child), new Waiting(child, isSourced, remaining, steps.variables()));
                }
                steps.take(FilePaths.name(path));
            }
        }
        steps.say(SELF + ": Configuration complete; ready for start up");
        return handOver(process, steps);
    }

    private static Step handOver(Context process, EntrypointSteps steps) {
        steps.flush();
        List<String> command = process.arguments();
        if (command.isEmpty()) {
            return Step.exit(0);
        } else if (Executable.search(
                        process.files(), command.get(0), steps.variables().get("PATH"))
                .isEmpty()) {
            // The shell has the words for a command that cannot run.
            return Step.replaceWith(Launch.of(ImmutableList.<String>builder()
                    .add("sh", "-c", "exec \"$@\"", SELF)
                    .addAll(command)
                    .build()));
        }
        Launch launch = Launch.of(command);
        return Step.replaceWith(
                steps.variables().equals(process.environment()) ? launch : launch.withEnvironment(steps.variables()));
    }

    private static SortedMap<String, String> variablesIn(String listing) {
        SortedMap<String, String> variables = new TreeMap<>();
        for (String pair : Splitter.on('\0').split(listing)) {
            int equals = pair.indexOf('=');
            if (equals > 0) {
                variables.put(pair.substring(0, equals), pair.substring(equals + 1));
            }
        }
        return variables;
    }

    /** As "sort -V" has them, where the names start with numbers. */
    private static int inVersionOrder(String first, String second) {
        return Comparator.comparingInt((String path) -> {
                    int digits = CharMatcher.inRange('0', '9').negate().indexIn(path + " ", FOLDER.length())
                            - FOLDER.length();
                    return digits == 0 ? Integer.MAX_VALUE : digits;
                })
                .thenComparing(Comparator.naturalOrder())
                .compare(first, second);
    }
}
