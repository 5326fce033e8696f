package dev.kubesim.service.kubeapi;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Folders to copy, and a way to compare them. */
final class Folders {
    private Folders() {}

    /** A third of its bytes are in small files. */
    static Path make(Path root, int bytes) throws IOException {
        Random random = new Random(bytes);
        Path deep =
                Files.createDirectories(root.resolve("long-name-".repeat(12)).resolve("with a blank"));
        Files.createDirectories(root.resolve("empty folder"));
        Files.createFile(root.resolve("empty"));
        write(root.resolve("large.bin"), bytes / 3 * 2, random);
        for (int index = 0; index < 100; index++) {
            write(deep.resolve(index + "-" + "n".repeat(2 * index)), bytes / 300 + index, random);
        }
        return root;
    }

    /** Each file's hash, and "folder" for a folder. */
    static Map<String, String> contentOf(Path root) throws IOException {
        Map<String, String> content = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.toList()) {
                content.put(
                        root.relativize(path).toString(),
                        Files.isDirectory(path)
                                ? "folder"
                                : Hashing.sha256()
                                        .hashBytes(Files.readAllBytes(path))
                                        .toString());
            }
        }
        return content;
    }

    private static void write(Path file, int size, Random random) throws IOException {
        byte[] bytes = new byte[size];
        random.nextBytes(bytes);
        Files.write(file, bytes);
    }
}
