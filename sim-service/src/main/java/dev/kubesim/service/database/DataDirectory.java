package dev.kubesim.service.database;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** The folder that holds the embedded database and the admin token. Only its owner may read what is made there. */
@Component
public class DataDirectory {
    private final Path path;

    public DataDirectory(@Value("${kubesim.data-dir}") String setting) throws IOException {
        path = Path.of(setting).toAbsolutePath().normalize();
        if (!Files.isDirectory(path)) {
            Files.createDirectories(path, permissions("rwx------"));
        }
    }

    public Path resolve(String name) {
        return path.resolve(name);
    }

    /** The file, made empty and private if it is not there. */
    public Path privateFile(String name) throws IOException {
        Path file = resolve(name);
        return Files.exists(file) ? file : Files.createFile(file, permissions("rw-------"));
    }

    private FileAttribute<?>[] permissions(String mode) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }
}
