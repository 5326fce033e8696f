package dev.kubesim.service.scenario;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.referee.ScenarioVerifier;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioReader;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** {@code kubesim.jar verify FILE...}, for an author's CI. It starts no service. */
public final class VerifyCommand {
    private static final int FAILED = 1;
    private static final int UNUSABLE = 2;

    private VerifyCommand() {}

    /** Gives the exit status: 0 if every file passes, 1 if one fails, and 2 if one cannot be read. */
    public static int run(List<String> files, PrintStream out) {
        if (files.isEmpty() || files.stream().anyMatch(file -> file.startsWith("-"))) {
            out.println("Usage: java -jar kubesim.jar verify FILE...");
            return UNUSABLE;
        }
        return files.stream().mapToInt(file -> verify(file, out)).max().orElseThrow();
    }

    private static int verify(String file, PrintStream out) {
        Scenario scenario;
        try (InputStream in = Files.newInputStream(Path.of(file))) {
            scenario = ScenarioReader.read(Bytes.copyOf(in.readNBytes(ScenarioReader.MAX_FILE_BYTES + 1)));
        } catch (IOException | BadInputException unusable) {
            out.println(
                    file + ": " + (unusable instanceof NoSuchFileException ? "no such file" : unusable.getMessage()));
            return UNUSABLE;
        }
        ScenarioVerifier.Report report =
                ScenarioVerifier.verify(scenario, ScenarioVerifier.DEFAULT_SEEDS, Simulation::start);
        out.println(file + ": " + (report.passed() ? "passed" : "FAILED") + " (" + report.runs() + " runs)");
        for (JsonObject problem : report.toJson().objects("problems")) {
            String objective = problem.has("objective") ? " " + problem.string("objective") : "";
            out.println("  " + problem.string("reason") + objective + " (" + problem.string("mode") + ", seed "
                    + problem.get("seed") + "): " + problem.string("message"));
        }
        report.notices().forEach(message -> out.println("  notice: " + message));
        return report.passed() ? 0 : FAILED;
    }
}
