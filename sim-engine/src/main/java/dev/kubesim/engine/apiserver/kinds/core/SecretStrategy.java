package dev.kubesim.engine.apiserver.kinds.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Defaults;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.WellKnown;
import dev.kubesim.engine.pki.TlsKeyPair;
import dev.kubesim.engine.text.BadInputException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** The rules of a Secret. */
public final class SecretStrategy extends KindRules {
    public SecretStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    /** What is given as {@code stringData} is stored as {@code data}. */
    @Override
    public JsonObject defaults(JsonObject secret) {
        JsonObject encoded = secret.object("stringData")
                .mapValues((key, text) ->
                        Json.of(Base64.getEncoder().encodeToString(text.asText().getBytes(UTF_8))));
        return Defaults.text(secret, "type", "Opaque")
                .without("stringData")
                .withUnlessEmpty("data", secret.object("data").withAll(encoded));
    }

    @Override
    protected void check(Field root, Write write) {
        Field data = root.at("data");
        if (write.old() != null) {
            root.at("type").immutable(write.old().get("type"));
        }
        ConfigMapStrategy.frozenIfImmutable(root, write, "data");
        if (ConfigMapStrategy.binaryEntries(data) > ConfigMapStrategy.MAX_BYTES) {
            data.tooLong(ConfigMapStrategy.MAX_BYTES);
        }
        switch (root.at("type").text()) {
            case WellKnown.TOKEN_SECRET_TYPE ->
                root.at("metadata")
                        .at("annotations")
                        .entry(WellKnown.ACCOUNT_NAME)
                        .require();
            case "kubernetes.io/dockercfg" -> jsonObject(data.entry(".dockercfg"));
            case "kubernetes.io/dockerconfigjson" -> jsonObject(data.entry(".dockerconfigjson"));
            case "kubernetes.io/basic-auth" -> {
                if (!data.has("username") && !data.has("password")) {
                    data.entry("username").required();
                    data.entry("password").required();
                }
            }
            case "kubernetes.io/ssh-auth" -> data.entry("ssh-privatekey").require();
            case "kubernetes.io/tls" ->
                List.of("tls.crt", "tls.key").forEach(key -> data.entry(key).requireSet(""));
            default -> {}
        }
    }

    @Override
    protected void warn(Field root, Write write) {
        if (root.at("type").is("kubernetes.io/tls")) {
            Field data = root.at("data");
            TlsKeyPair.problem(
                            decoded(data.entry("tls.crt")),
                            decoded(data.entry("tls.key")),
                            write.kernel().meter(),
                            write.kernel().notices()::told)
                    .ifPresent(write.warnings());
        }
    }

    private static String decoded(Field entry) {
        return new String(Base64.getMimeDecoder().decode(entry.text()), UTF_8);
    }

    private static void jsonObject(Field entry) {
        if (entry.requireSet("")) {
            problemOf(decoded(entry).strip())
                    .ifPresent(problem -> entry.invalid("<secret contents redacted>", problem));
        }
    }

    /** The parser's own message could quote the secret, so it is not passed on. */
    private static Optional<String> problemOf(String text) {
        try {
            Json value = JsonText.parse(text);
            return value instanceof JsonObject || value.isNull()
                    ? Optional.empty()
                    : Optional.of("json: cannot unmarshal into Go value of type map[string]interface {}");
        } catch (BadInputException e) {
            return Optional.of(
                    text.isEmpty() || text.startsWith("{")
                            ? "unexpected end of JSON input"
                            : "invalid character '" + text.charAt(0) + "' looking for beginning of value");
        }
    }
}
