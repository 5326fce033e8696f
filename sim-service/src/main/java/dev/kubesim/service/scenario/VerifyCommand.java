package dev.kubesim.service.scenario;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioReader;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.verify.ScenarioVerifier;
import dev.kubesim.engine.verify.Verification;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** {@code kubesim.jar verify [--strict] FILE...}, for an author's CI. It starts no service. */
public final class VerifyCommand {
    private static final String STRICT = "--strict";
    private static final int FAILED = 1;
    private static final int UNUSABLE = 2;

    private VerifyCommand() {}

    /** Gives the exit status: 0 if every file passes, 1 if one fails, and 2 if one cannot be read. */
    public static int run(List<String> arguments, PrintStream out) {
        List<String> files =
                arguments.stream().filter(argument -> !argument.equals(STRICT)).toList();
        if (files.isEmpty() || files.stream().anyMatch(file -> file.startsWith("-"))) {
            out.println("Usage: java -jar kubesim.jar verify [--strict] FILE...");
            return UNUSABLE;
        }
        return files.stream()
                .mapToInt(file -> verify(file, arguments.contains(STRICT), out))
                .max()
                .orElseThrow();
    }

    private static int verify(String file, boolean isStrict, PrintStream out) {
        Scenario scenario;
        try (InputStream in = Files.newInputStream(Path.of(file))) {
            scenario = ScenarioReader.read(Bytes.copyOf(in.readNBytes(ScenarioReader.MAX_FILE_BYTES + 1)));
        } catch (IOException | BadInputException unusable) {
            out.println(
                    file + ": " + (unusable instanceof NoSuchFileException ? "no such file" : unusable.getMessage()));
            return UNUSABLE;
        }
        Verification report = ScenarioVerifier.verify(scenario, ScenarioVerifier.DEFAULT_SEEDS, Simulation::start);
        out.println(file + ": " + report.toText(isStrict));
        return report.passed(isStrict) ? 0 : FAILED;
    }
}
