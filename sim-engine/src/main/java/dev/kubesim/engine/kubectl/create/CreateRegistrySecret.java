package dev.kubesim.engine.kubectl.create;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.data.Entries;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.Base64;
import java.util.stream.Stream;

/** {@code kubectl create secret docker-registry}. */
final class CreateRegistrySecret extends Generator {
    private static final Flag SERVER =
            Flag.text("docker-server", "The registry's address.").byDefault("https://index.docker.io/v1/");
    private static final Flag USERNAME = Flag.text("docker-username", "The name to sign in with.");
    private static final Flag PASSWORD = Flag.text("docker-password", "The password to sign in with.");
    private static final Flag EMAIL = Flag.text("docker-email", "The account's email address.");
    private static final String KEY = ".dockerconfigjson";

    CreateRegistrySecret() {
        super(
                Kinds.SECRET,
                CommandUsage.of(
                                "docker-registry",
                                "NAME --docker-username=USER --docker-password=PASSWORD",
                                "Create a Secret for pulling images")
                        .withExamples(
                                "pull --docker-server=registry.example.com --docker-username=ci --docker-password=s3cret")
                        .with(SERVER, USERNAME, PASSWORD, EMAIL, DataFlags.FROM_FILE, DataFlags.APPEND_HASH));
    }

    @Override
    JsonObject generate(Invocation invocation, Resource blank) {
        Entries entries = new Entries(
                invocation.context(), new Resource(blank.json().with("type", "kubernetes.io/dockerconfigjson")));
        if (invocation.has(DataFlags.FROM_FILE)) {
            invocation
                    .list(DataFlags.FROM_FILE)
                    .forEach(source -> entries.addFile(source.contains("=") ? source : KEY + "=" + source));
        } else if (Stream.of(SERVER, USERNAME, PASSWORD)
                .anyMatch(flag -> invocation.text(flag).isEmpty())) {
            throw new BadInputException(
                    "either --from-file or the combination of --docker-username, --docker-password and --docker-server is required");
        } else {
            entries.add(KEY, Bytes.utf8(configuration(invocation)));
        }
        return DataFlags.named(invocation, entries.fill());
    }

    /** Spelled out, because the fields are not in the order of their names. */
    private static String configuration(Invocation invocation) {
        String user = invocation.text(USERNAME);
        String password = invocation.text(PASSWORD);
        return "{\"auths\":{" + Json.of(invocation.text(SERVER)) + ":{\"username\":" + Json.of(user) + ",\"password\":"
                + Json.of(password)
                + (invocation.text(EMAIL).isEmpty() ? "" : ",\"email\":" + Json.of(invocation.text(EMAIL)))
                + ",\"auth\":\"" + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8))
                + "\"}}}";
    }

    @Override
    String refusalPrefix() {
        return "failed to create secret ";
    }
}
