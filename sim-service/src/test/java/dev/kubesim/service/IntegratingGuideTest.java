package dev.kubesim.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.service.testing.RealTool;
import dev.kubesim.service.testing.TestService;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the shell examples of docs/integrating.md and docs/classes.md as one script, which must print their text blocks. */
final class IntegratingGuideTest {
    @Test
    void itsExamplesPrintWhatItShows(@TempDir Path folder) throws Exception {
        Path bash = RealTool.find("bash");
        RealTool.find("curl");
        RealTool.find("jq");
        String guide =
                Files.readString(Path.of("../docs/integrating.md")) + Files.readString(Path.of("../docs/classes.md"));
        Path script = Files.writeString(folder.resolve("guide.sh"), blocks(guide, "sh"));
        ProcessBuilder builder =
                new ProcessBuilder(bash.toString(), "-euo", "pipefail", script.toString()).redirectErrorStream(true);
        builder.environment().putAll(Map.of("KUBESIM_URL", TestService.url(), "ADMIN_TOKEN", TestService.ADMIN_TOKEN));

        Process process = builder.start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .isNotEmpty()
                .isEqualTo(blocks(guide, "text"));
        assertThat(process.waitFor()).isZero();
    }

    private static String blocks(String markdown, String language) {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(markdown)
                .results()
                .map(block -> block.group(1))
                .collect(Collectors.joining());
    }
}
