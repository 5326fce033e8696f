package dev.kubesim.service.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.kubesim.service.database.DataDirectory;
import jakarta.annotation.PreDestroy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;
import org.springframework.web.util.HtmlUtils;

/**
 * A page in the data folder, as private as the admin token beside it, that sends a browser to the console with a code.
 * A code works once, since a browser may remember the address, and the page then gets a new one.
 */
@Component
public class SignInFile {
    private static final String NAME = "sign-in.html";
    private static final String PAGE = """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta http-equiv="refresh" content="0; url=%1$s">
            <title>KubeSim</title>
            <p><a href="%1$s">Sign in to KubeSim</a></p>
            </html>
            """;

    private final DataDirectory directory;
    private final boolean offered;
    private String console = "";
    private @Nullable String code;

    SignInFile(
            ConsoleProperties properties,
            @Value("${kubesim.admin-token:}") String adminToken,
            DataDirectory directory) {
        this.directory = directory;
        // Whoever sets the admin token keeps it elsewhere, and does not expect a way in to lie in the data folder.
        offered = requireNonNullElse(properties.signInLink(), adminToken.isEmpty());
    }

    /** Writes the page, unless it is turned off. */
    public synchronized Optional<Path> offer(String consoleUrl) throws IOException {
        console = consoleUrl;
        withdraw();
        return offered ? Optional.of(writeWithNewCode()) : Optional.empty();
    }

    synchronized boolean redeem(String presented) throws IOException {
        if (code == null || !MessageDigest.isEqual(code.getBytes(UTF_8), presented.getBytes(UTF_8))) {
            return false;
        }
        writeWithNewCode();
        return true;
    }

    @PreDestroy
    synchronized void withdraw() throws IOException {
        code = null;
        Files.deleteIfExists(directory.resolve(NAME));
    }

    private Path writeWithNewCode() throws IOException {
        byte[] random = new byte[24];
        new SecureRandom().nextBytes(random);
        code = "ksim_code_" + HexFormat.of().formatHex(random);
        // A fragment reaches no proxy's log.
        String link = HtmlUtils.htmlEscape(console + "#/?code=" + code);
        return Files.writeString(directory.privateFile(NAME), PAGE.formatted(link));
    }
}
