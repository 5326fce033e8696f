package dev.kubesim.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.cluster.Cluster;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.shell.interpreter.ShellProgram;
import dev.kubesim.engine.shell.process.ProgramTable;
import dev.kubesim.engine.shell.utility.Utility;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The manual's tables are those of the code. */
final class TerminalManualTest {
    private static final Path MANUAL = Path.of("../docs/terminal.md");
    private static final String FIRST_HEADING = "## kubectl\n";

    @Test
    void listsWhatTheTerminalHas() throws IOException {
        String manual = Files.readString(MANUAL);
        String expected = manual.substring(0, manual.indexOf(FIRST_HEADING))
                + tables(new Cluster(Kernel.start(Settings.withSeed(1)))
                        .terminals()
                        .programs());
        if (Boolean.getBoolean("rewrite")) {
            Files.writeString(MANUAL, expected);
        }
        assertThat(Files.readString(MANUAL)).isEqualTo(expected);
    }

    private static String tables(ProgramTable programs) {
        StringBuilder out = new StringBuilder(FIRST_HEADING + "\n| Verb | Does |\n|---|---|\n");
        programs.find("kubectl")
                .orElseThrow()
                .program()
                .verbs()
                .forEach((verb, summary) -> out.append(row(verb, summary)));
        out.append("\n## Programs\n\n| Program | Does |\n|---|---|\n");
        programs.addedToTerminal().forEach(entry -> out.append(row(entry.name(), entry.summary())));
        out.append("\n## Utilities\n\n| Utility | Does | Options |\n|---|---|---|\n");
        for (String name : programs.standardNames()) {
            if (programs.find(name).orElseThrow().program() instanceof Utility utility) {
                out.append(row(
                        name,
                        utility.summary(),
                        utility.optionNames().isEmpty() ? "" : "`" + String.join(" ", utility.optionNames()) + "`"));
            }
        }
        out.append("\n## Builtins\n\n| Builtin | Does |\n|---|---|\n");
        ShellProgram.builtins().forEach((name, summary) -> out.append(row(name, summary)));
        return out.toString();
    }

    private static String row(String name, String... cells) {
        return "| `" + name + "` | " + String.join(" | ", cells) + " |\n";
    }
}
