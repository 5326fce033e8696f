package dev.kubesim.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class EngineIdTest {
    @TempDir
    private Path folder;

    @Test
    void theBuildGivesTheEngineAnId() {
        assertThat(Simulation.engineId()).matches("[0-9a-f]{32}");
    }

    @Test
    void itFollowsTheSourcesAndTheLibrariesAndNotTheMachine() throws Exception {
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", folder.toString(), "src/build/IdentifyEngine.java"))
                .isZero();

        String id = idOf("here", "A.java", "one\n", "guava-1.jar");

        assertThat(idOf("elsewhere", "A.java", "one\r\n", "guava-1.jar")).isEqualTo(id);
        assertThat(List.of(
                        id,
                        idOf("edited", "A.java", "two\n", "guava-1.jar"),
                        idOf("renamed", "B.java", "one\n", "guava-1.jar"),
                        idOf("updated", "A.java", "one\n", "guava-2.jar")))
                .doesNotHaveDuplicates();
    }

    private String idOf(String machine, String file, String content, String library)
            throws IOException, ReflectiveOperationException {
        Path sources = Files.createDirectories(folder.resolve(machine));
        Files.writeString(sources.resolve(file), content);
        Path id = sources.resolve("id.txt");
        String classPath = sources.resolve("classes") + File.pathSeparator + sources.resolve(library);
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            String[] arguments = {id.toString(), classPath, sources.toString()};
            loader.loadClass("IdentifyEngine").getMethod("main", String[].class).invoke(null, (Object) arguments);
        }
        return Files.readString(id);
    }
}
