package dev.kubesim.engine.kubectl.manifest;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.kustomize.Kustomizer;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code kubectl kustomize}. */
public final class Kustomize implements Verb {
    private static final Flag FILE = Flag.text("output,o", "Write to this file.");

    private static final CommandUsage USAGE = CommandUsage.of(
                    "kustomize", "[FOLDER]", "Print the objects that a kustomization builds")
            .withExamples("overlays/prod")
            .with(FILE, Flag.lacking("load-restrictor", "a kustomization reads only files in its own folder"))
            .with(Stream.of(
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
                    .map(name -> Flag.lacking(name, "plugins and Helm charts do not run in a lab"))
                    .toList());

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        if (invocation.operands().size() > 1) {
            throw new BadInputException("specify one path to kustomization.yaml");
        }
        String text = Kustomizer.build(
                        invocation.context(),
                        invocation.operands().isEmpty()
                                ? "."
                                : invocation.operands().get(0))
                .stream()
                .map(object -> YamlText.write(object, invocation.context()))
                .collect(Collectors.joining("---\n"));
        if (invocation.has(FILE)) {
            invocation.context().files().write(invocation.text(FILE), Bytes.utf8(text));
        } else {
            invocation.context().stdout().print(text);
        }
        return invocation.done();
    }
}
