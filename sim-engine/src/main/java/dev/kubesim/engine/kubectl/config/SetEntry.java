package dev.kubesim.engine.kubectl.config;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.cli.GlobalFlags;
import dev.kubesim.engine.kubectl.client.Kubeconfig;
import dev.kubesim.engine.kubectl.client.LocalFiles;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;

/** {@code kubectl config set-cluster}, {@code set-context} and {@code set-credentials}: each flag sets the field of its name. */
final class SetEntry extends ConfigVerb {
    private static final Flag CURRENT = Flag.bool("current", "Change the context in use.");
    private static final Flag EMBED = Flag.bool("embed-certs", "Store the content of the files, not their paths.");
    private static final ImmutableSet<String> FILE_FIELDS =
            ImmutableSet.of("certificate-authority", "client-certificate", "client-key");
    private static final String NO_PLUGINS = "credential plugins do not run in a lab";

    static final SetEntry CONTEXT = new SetEntry(
            "context",
            CommandUsage.of("set-context", "(NAME | --current)", "Create or change a context")
                    .withExamples("--current --namespace=shop", "bot --cluster=kubesim --user=bot")
                    .with(CURRENT),
            List.of(
                    Flag.text("cluster", "The context's cluster."),
                    Flag.text("user", "The context's user."),
                    Flag.text("namespace,n", "The context's namespace.")));

    static final SetEntry CLUSTER = new SetEntry(
            "cluster",
            CommandUsage.of("set-cluster", "NAME", "Create or change a cluster entry")
                    .withExamples("lab --server=" + Kubeconfig.SERVER + " --certificate-authority=ca.crt --embed-certs")
                    .with(EMBED),
            List.of(
                    Flag.text("server", "The API server's address."),
                    GlobalFlags.AUTHORITY,
                    GlobalFlags.INSECURE,
                    GlobalFlags.SERVER_NAME,
                    Flag.text("proxy-url", "A proxy to go through.")));

    static final SetEntry CREDENTIALS = new SetEntry(
            "user",
            CommandUsage.of("set-credentials", "NAME", "Create or change a user entry")
                    .withExamples(
                            "bot --token=\"$(kubectl create token bot)\"",
                            "jane --client-certificate=jane.crt --client-key=jane.key --embed-certs")
                    .with(EMBED)
                    .with(Stream.of(
                                    "auth-provider",
                                    "auth-provider-arg",
                                    "exec-api-version",
                                    "exec-arg",
                                    "exec-command",
                                    "exec-env",
                                    "exec-interactive-mode",
                                    "exec-provide-cluster-info")
                            .map(name -> Flag.lacking(name, NO_PLUGINS))
                            .toList()),
            List.of(
                    Flag.text("token", "The user's bearer token."),
                    GlobalFlags.CERTIFICATE,
                    GlobalFlags.KEY,
                    Flag.text("username", "A name for basic authentication."),
                    Flag.text("password", "Its password.")));

    private final String section;
    private final List<Flag> fields;

    private SetEntry(String section, CommandUsage usage, List<Flag> fields) {
        super(usage.with(fields), section);
        this.section = section;
        this.fields = fields;
    }

    @Override
    Kubeconfig apply(Invocation invocation, Kubeconfig config) {
        String name = name(invocation, config);
        validate(invocation);
        JsonObject entry = config.section(section).object(name);
        for (Flag field : fields) {
            if (invocation.has(field)) {
                entry = set(invocation, withoutRivals(invocation, entry, field), field);
            }
        }
        String outcome =
                !section.equals("context") ? "set" : config.section(section).has(name) ? "modified" : "created";
        invocation.println(Ascii.toUpperCase(section.charAt(0)) + section.substring(1) + " " + GoStrings.quote(name)
                + " " + outcome + ".");
        return config.with(
                section,
                name,
                section.equals("context") ? entry.withDefault("cluster", "").withDefault("user", "") : entry);
    }

    private void validate(Invocation invocation) {
        List<Flag> files = fields.stream()
                .filter(field -> FILE_FIELDS.contains(field.name()))
                .toList();
        List<Flag> given = files.stream()
                .filter(field -> !invocation.text(field).isEmpty())
                .toList();
        if (fields.contains(GlobalFlags.INSECURE) && invocation.isOn(GlobalFlags.INSECURE) && !given.isEmpty()) {
            throw new BadInputException(
                    "you cannot specify a certificate authority and insecure mode at the same time");
        } else if (files.isEmpty() || !invocation.isOn(EMBED)) {
            return;
        } else if (given.isEmpty()) {
            throw new BadInputException("you must specify a "
                    + files.stream().map(field -> "--" + field.name()).collect(joining(" or ")) + " to embed");
        }
        for (Flag field : given) {
            String path = invocation.text(field);
            if (!invocation.context().files().exists(path)) {
                throw new BadInputException("could not stat " + field.name() + " file " + path + ": stat " + path
                        + ": no such file or directory");
            }
        }
    }

    /** An authority and the wish not to check exclude each other, and a server's name goes with its address. */
    private static JsonObject withoutRivals(Invocation invocation, JsonObject entry, Flag field) {
        return switch (field.name()) {
            case "server" -> entry.without("tls-server-name");
            case "certificate-authority" -> entry.without("insecure-skip-tls-verify");
            case "insecure-skip-tls-verify" ->
                invocation.isOn(field)
                        ? entry.without("certificate-authority").without("certificate-authority-data")
                        : entry;
            default -> entry;
        };
    }

    private String name(Invocation invocation, Kubeconfig config) {
        if (!invocation.isOn(CURRENT)) {
            if (invocation.operands().isEmpty() && section.equals("context")) {
                throw new BadInputException("you must specify a non-empty context name or --current");
            }
            return operands(invocation, 1).get(0);
        } else if (!invocation.operands().isEmpty()) {
            throw new BadInputException("you cannot specify both a context name and --current");
        } else if (config.currentContext().isEmpty()) {
            throw new BadInputException("no current context is set");
        }
        return config.currentContext();
    }

    private static JsonObject set(Invocation invocation, JsonObject entry, Flag field) {
        String value = invocation.text(field);
        if (!FILE_FIELDS.contains(field.name())) {
            return entry.withUnlessEmpty(
                    field.name(), field.type() == Flag.Type.BOOLEAN ? Json.of(invocation.isOn(field)) : Json.of(value));
        } else if (value.isEmpty()) {
            return entry.without(field.name());
        } else if (invocation.isOn(EMBED)) {
            return entry.without(field.name())
                    .with(
                            field.name() + "-data",
                            Base64.getEncoder()
                                    .encodeToString(LocalFiles.read(invocation.context(), value)
                                            .toArray()));
        }
        String file = FilePaths.absolute(invocation.context().directory(), value);
        String folder = FilePaths.parent(FilePaths.absolute(invocation.context().directory(), path(invocation))) + "/";
        return entry.without(field.name() + "-data")
                .with(field.name(), file.startsWith(folder) ? file.substring(folder.length()) : file);
    }
}
