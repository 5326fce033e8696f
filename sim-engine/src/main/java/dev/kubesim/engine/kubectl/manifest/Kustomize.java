package dev.kubesim.engine.kubectl.manifest;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.kubectl.cli.Arguments;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.kustomize.Kustomizer;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code kubectl kustomize}, which is {@code kustomize build} too. */
public final class Kustomize implements Verb {
    private static final Flag FILE =
            Flag.text("output,o", "Write to this file, or a file for each object into this folder.");

    public static final ImmutableList<Flag> FLAGS = ImmutableList.<Flag>builder()
            .add(FILE, Flag.lacking("load-restrictor", "a kustomization reads only files in its own folder"))
            .addAll(Stream.of(
                            "as-current-user",
                            "enable-alpha-plugins",
                            "enable-helm",
                            "env,e",
                            "helm-api-versions",
                            "helm-command",
                            "helm-debug",
                            "helm-kube-version",
                            "mount",
                            "network",
                            "network-name")
                    .map(name -> Flag.lacking(name, "a kustomization runs neither plugins nor Helm"))
                    .toList())
            .build();

    private static final CommandUsage USAGE = CommandUsage.of(
                    "kustomize", "[FOLDER]", "Print the objects that a kustomization builds")
            .withExamples("overlays/prod")
            .with(FLAGS);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        build(invocation.context(), invocation.arguments());
        return invocation.done();
    }

    public static void build(Context context, Arguments arguments) {
        List<String> operands = arguments.operands();
        if (operands.size() > 1) {
            throw new BadInputException("specify one path to kustomization.yaml");
        }
        List<JsonObject> objects = Kustomizer.build(context, operands.isEmpty() ? "." : operands.get(0));
        String target = arguments.text(FILE);
        if (target.isEmpty()) {
            context.stdout().print(textOf(objects, context));
        } else if (context.files().isDirectory(target)) {
            writeEach(objects.stream().map(Resource::new).toList(), target, context);
        } else {
            context.files().write(target, Bytes.utf8(textOf(objects, context)));
        }
    }

    public static String textOf(List<JsonObject> objects, Context context) {
        return objects.stream().map(object -> YamlText.write(object, context)).collect(Collectors.joining("---\n"));
    }

    private static void writeEach(List<Resource> objects, String folder, Context context) {
        List<String> namespaces =
                objects.stream().map(object -> namespaceOf(object, context)).toList();
        boolean areMixed =
                namespaces.stream().filter(name -> !name.isEmpty()).distinct().count() > 1;
        for (int index = 0; index < objects.size(); index++) {
            Resource object = objects.get(index);
            String namespace = namespaces.get(index);
            String name = (areMixed && !namespace.isEmpty() ? namespace + "_" : "")
                    + object.apiVersion().replace('/', '_') + "_" + object.kind() + "_" + object.name() + ".yaml";
            context.files()
                    .write(folder + "/" + Ascii.toLowerCase(name), Bytes.utf8(YamlText.write(object.json(), context)));
        }
    }

    /** "" for a kind that is known to have none. */
    private static String namespaceOf(Resource object, Context context) {
        context.charge(5000);
        boolean hasNone = BuiltInApi.groupVersions().stream()
                .flatMap(version -> version.resources().stream())
                .anyMatch(resource -> resource.kind().name().equals(object.kind())
                        && !resource.kind().isNamespaced());
        return hasNone ? "" : object.namespace().isEmpty() ? "default" : object.namespace();
    }
}
