package dev.kubesim.service.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.service.testing.Replica;
import dev.kubesim.service.testing.TestLab;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

final class FlushedFilesTest {
    private static final int O_DSYNC = 0x1000;

    @Test
    @EnabledOnOs(OS.LINUX)
    void theOperatingSystemFlushesEachWriteToTheDatabasesFile(@TempDir Path data) throws IOException {
        try (Replica service = new Replica(data)) {
            TestLab.create(service.admin(), TestLab.request("lab")).run("true");

            assertThat(flagsOf(data.resolve("kubesim.mv.db"))).singleElement().matches(flags -> (flags & O_DSYNC) != 0);
        }
    }

    /** Of each descriptor that this process has open on the file. */
    private static List<Integer> flagsOf(Path file) throws IOException {
        List<Integer> flags = new ArrayList<>();
        for (File descriptor : new File("/proc/self/fd").listFiles()) {
            if (descriptor.getCanonicalFile().toPath().equals(file.toRealPath())) {
                Files.readAllLines(Path.of("/proc/self/fdinfo", descriptor.getName())).stream()
                        .filter(line -> line.startsWith("flags:"))
                        .forEach(line -> flags.add(Integer.parseInt(
                                line.substring("flags:".length()).strip(), 8)));
            }
        }
        return flags;
    }
}
