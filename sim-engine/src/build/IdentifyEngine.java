import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Writes the engine's id: a hash of its sources and resources, and of its libraries' names and versions. Nothing of
 * the machine goes into it: no compiled class, absolute path, time or style of line ending.
 *
 * <p>The arguments are the file to write, the class path, and the folders to read.
 */
public final class IdentifyEngine {
    private static final int ID_BYTES = 16;

    public static void main(String[] arguments) throws IOException, NoSuchAlgorithmException {
        Path output = Path.of(arguments[0]).toAbsolutePath();
        SortedMap<String, String> parts = new TreeMap<>();
        for (String entry : arguments[1].split(File.pathSeparator)) {
            if (entry.endsWith(".jar")) {
                parts.put("library " + Path.of(entry).getFileName(), "");
            }
        }
        for (int index = 2; index < arguments.length; index++) {
            Path folder = Path.of(arguments[index]).toAbsolutePath();
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    // Editors and file managers leave hidden files about.
                    if (!file.equals(output) && !file.getFileName().toString().startsWith(".")) {
                        String name = folder.relativize(file).toString().replace(File.separatorChar, '/');
                        parts.put(index + " " + name, Files.readString(file, ISO_8859_1).replace("\r\n", "\n"));
                    }
                }
            }
        }
        MessageDigest hash = MessageDigest.getInstance("SHA-256");
        parts.forEach((name, content) -> {
            hash.update((name + "\0" + content.length() + "\0").getBytes(UTF_8));
            hash.update(content.getBytes(ISO_8859_1));
        });
        Files.createDirectories(output.getParent());
        Files.writeString(output, HexFormat.of().formatHex(hash.digest(), 0, ID_BYTES));
    }
}
