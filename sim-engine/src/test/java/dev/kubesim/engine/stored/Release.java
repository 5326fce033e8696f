package dev.kubesim.engine.stored;

import dev.kubesim.engine.kernel.Versions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;

/** A folder of what one release stored, with that release's version and listing of shapes. It is never made again. */
public record Release(Path folder) {
    private static final String VERSION = "version.txt";
    private static final String SHAPES = "shapes.txt";

    public static List<Release> allIn(Path root) throws IOException {
        try (Stream<Path> folders = Files.list(root)) {
            return folders.filter(folder -> Files.exists(folder.resolve(VERSION)))
                    .sorted()
                    .map(Release::new)
                    .toList();
        }
    }

    public void freeze(Versions versions, Listing listing) throws IOException {
        Files.createDirectories(folder);
        Files.writeString(folder.resolve(VERSION), versions.current() + "\n", StandardOpenOption.CREATE_NEW);
        Files.write(folder.resolve(SHAPES), listing.lines(), StandardOpenOption.CREATE_NEW);
    }

    public int version() {
        return Integer.parseInt(lines(VERSION).get(0));
    }

    public Listing listing() {
        return Listing.parse(lines(SHAPES));
    }

    /** Those of today's versions that it had. */
    public Versions within(Versions versions) {
        return new Versions(versions.upgrades().subList(0, version() - 1));
    }

    public List<String> lines(String file) {
        try {
            return Files.readAllLines(folder.resolve(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return folder.getFileName().toString();
    }
}
