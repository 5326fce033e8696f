package dev.kubesim.service.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import dev.kubesim.engine.cluster.CommandResult;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A real Kubernetes client on this machine, pointed at one simulation. */
public record RealTool(Path executable, Path home) {
    /** Looks in a variable such as KUBECTL, then on the PATH. Without the tool, the test says that it is skipped. */
    public static Path find(String name) {
        String variable = name.toUpperCase(Locale.ROOT);
        Stream<Path> onPath = Splitter.on(File.pathSeparator)
                .splitToStream(Strings.nullToEmpty(System.getenv("PATH")))
                .map(folder -> Path.of(folder, name));
        Optional<Path> found = Stream.concat(
                        Stream.ofNullable(System.getenv(variable)).map(Path::of), onPath)
                .filter(Files::isExecutable)
                .findFirst();
        String notice = "Skipped: " + name + " is not on the PATH, and " + variable + " does not name it";
        if (found.isEmpty()) {
            System.out.println(notice);
        }
        return found.orElseGet(() -> abort(notice));
    }

    public static RealTool of(Path executable, TestLab lab, Path home) throws IOException {
        Files.writeString(home.resolve("kubeconfig"), lab.kubeconfig());
        return new RealTool(executable, home);
    }

    /** Runs with arguments that are separated by spaces, must succeed, and gives the output. */
    public String run(String arguments) throws IOException, InterruptedException {
        CommandResult result = attempt("", arguments.split(" "));
        assertThat(result.exitCode()).as("%s: %s", arguments, result).isZero();
        return result.stdout();
    }

    /** In its home, with nothing of this process's environment. */
    public ProcessBuilder command(String... arguments) {
        ProcessBuilder builder =
                new ProcessBuilder(Lists.asList(executable.toString(), arguments)).directory(home.toFile());
        builder.environment().clear();
        builder.environment()
                .putAll(Map.of(
                        "HOME",
                        home.toString(),
                        "TZ",
                        "UTC",
                        "KUBECONFIG",
                        home.resolve("kubeconfig").toString()));
        return builder;
    }

    public CommandResult attempt(String stdin, String... arguments) throws IOException, InterruptedException {
        Path input = Files.writeString(home.resolve("stdin"), stdin);
        Path stdout = home.resolve("stdout");
        Path stderr = home.resolve("stderr");
        ProcessBuilder builder = command(arguments)
                .redirectInput(input.toFile())
                .redirectOutput(stdout.toFile())
                .redirectError(stderr.toFile());
        Process process = builder.start();
        try {
            assertThat(process.waitFor(90, TimeUnit.SECONDS))
                    .as("%s ends", List.of(arguments))
                    .isTrue();
            return new CommandResult(Files.readString(stdout), Files.readString(stderr), process.exitValue());
        } finally {
            process.destroyForcibly();
        }
    }
}
