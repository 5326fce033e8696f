package dev.kubesim.service.tenant;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.kubesim.service.contract.Role;
import dev.kubesim.service.database.DataDirectory;
import dev.kubesim.service.database.ServiceKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** The operator's token: the setting {@code kubesim.admin-token}, or else one made at the first start. */
@Component
public class AdminToken {
    private static final String FILE_NAME = "admin-token";

    private final String hash;
    private final String source;
    private final Caller holder;

    AdminToken(@Value("${kubesim.admin-token:}") String setting, DataDirectory directory, ServiceKeys keys)
            throws IOException {
        String token = setting.strip();
        if (token.isEmpty()) {
            Path file = directory.privateFile(FILE_NAME);
            token = readOrCreate(file);
            source = file.toString();
        } else {
            source = "the setting KUBESIM_ADMIN_TOKEN";
        }
        hash = Secrets.hash(token);
        // Kubeconfigs name the token that made them. A keyed id ends them when it changes, and tells nothing of it.
        byte[] salt = keys.findOrCreateRandom("admin-token-id");
        String id = "admin-"
                + Hashing.hmacSha256(salt).hashString(token, UTF_8).toString().substring(0, 16);
        holder = new Caller(id, Tenants.DEFAULT, Role.INSTRUCTOR, "admin", true);
    }

    private static String readOrCreate(Path file) throws IOException {
        String token = Files.readString(file).strip();
        if (token.isEmpty()) {
            token = "ksim_admin_" + Secrets.randomHex(24);
            Files.writeString(file, token + "\n");
        }
        return token;
    }

    /** Where the operator finds the token. */
    public String source() {
        return source;
    }

    boolean matches(String token) {
        return Secrets.matches(token, hash);
    }

    Caller holder() {
        return holder;
    }
}
