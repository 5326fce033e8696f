package dev.kubesim.engine.kubectl.auth;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.apiserver.schema.ApiResource;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Subjects;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.text.Columns;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code kubectl auth can-i}. */
public final class CanI implements Verb {
    private static final Flag LIST = Flag.bool("list", "List all that is allowed.");
    private static final Flag QUIET = Flag.bool("quiet,q", "Print nothing; the exit code is the answer.");

    private static final CommandUsage USAGE = CommandUsage.of(
                    "can-i", "VERB (RESOURCE[/NAME] | /PATH)", "Ask whether something is allowed")
            .withExamples("create deployments", "list pods --as=system:serviceaccount:shop:bot", "--list --as=sam")
            .with(LIST, QUIET, Flags.SUBRESOURCE, Flags.ALL_NAMESPACES, Flags.NO_HEADERS);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public List<String> candidates(Invocation invocation) {
        return invocation.operands().isEmpty()
                ? Subjects.RESOURCE_VERBS.asList()
                : invocation.discovery().preferred().stream()
                        .map(resource -> resource.kind().plural())
                        .toList();
    }

    @Override
    public Step run(Invocation invocation) {
        if (invocation.isOn(LIST)) {
            return list(invocation);
        } else if (invocation.operands().size() != 2) {
            throw new BadInputException(
                    "you must specify two arguments: verb resource or verb resource/resourceName.\nSee 'kubectl auth can-i -h' for help and examples.");
        }
        String verb = invocation.operands().get(0);
        String subject = invocation.operands().get(1);
        JsonObject spec = subject.startsWith("/")
                ? JsonObject.of("nonResourceAttributes", JsonObject.of("verb", verb, "path", subject))
                : JsonObject.of("resourceAttributes", attributes(invocation, verb, Cut.at('/', subject)));
        JsonObject status = review(invocation, "SelfSubjectAccessReview", spec);
        if (!invocation.isOn(QUIET)) {
            invocation.println(
                    status.bool("allowed")
                            ? "yes"
                            : Stream.of("no", status.string("reason"), status.string("evaluationError"))
                                    .filter(part -> !part.isEmpty())
                                    .collect(Collectors.joining(" - ")));
        }
        return Step.exit(status.bool("allowed") ? 0 : 1);
    }

    private static JsonObject attributes(Invocation invocation, String verb, Cut subject) {
        Optional<Kind<?>> kind = invocation.discovery().find(subject.before()).map(ApiResource::kind);
        Cut spelled = Cut.at('.', subject.before());
        if (kind.isEmpty() && !List.of("*", "users", "groups").contains(subject.before())) {
            invocation.remark("Warning: the server doesn't have a resource type '" + spelled.before()
                    + (spelled.found() ? "' in group '" + spelled.after() : "") + "'\n");
        } else if (kind.isPresent() && !kind.get().isNamespaced() && !invocation.isOn(Flags.ALL_NAMESPACES)) {
            invocation.remark("Warning: resource '" + kind.get().plural() + "' is not namespace scoped"
                    + (kind.get().group().isEmpty()
                            ? ""
                            : " in group '" + kind.get().group() + "'") + "\n");
        }
        if (!Subjects.RESOURCE_VERBS.contains(verb)) {
            invocation.remark("Warning: verb '" + verb + "' is not a known verb\n");
        }
        return JsonObject.of(
                "namespace",
                invocation.scope(),
                "verb",
                verb,
                "name",
                subject.after(),
                "subresource",
                invocation.text(Flags.SUBRESOURCE),
                "group",
                kind.map(Kind::group).orElse(""),
                "resource",
                kind.map(Kind::plural).orElse(subject.before()));
    }

    private static Step list(Invocation invocation) {
        if (!invocation.operands().isEmpty()) {
            throw new BadInputException("list option must be specified with no arguments");
        } else if (invocation.has(QUIET) || invocation.has(Flags.ALL_NAMESPACES) || invocation.has(Flags.SUBRESOURCE)) {
            throw new BadInputException(
                    "list option can't be specified with neither quiet, all-namespaces nor subresource options");
        }
        JsonObject status =
                review(invocation, "SelfSubjectRulesReview", JsonObject.of("namespace", invocation.namespace()));
        List<List<String>> rows = new ArrayList<>();
        if (!invocation.isOn(Flags.NO_HEADERS)) {
            rows.add(List.of("Resources", "Non-Resource URLs", "Resource Names", "Verbs"));
        }
        for (Permission permission : Permission.compact(
                Permission.of(Iterables.concat(status.objects("resourceRules"), status.objects("nonResourceRules"))))) {
            rows.add(permission.row());
        }
        invocation.context().stdout().print(Columns.align(rows));
        return invocation.done();
    }

    private static JsonObject review(Invocation invocation, String kind, JsonObject spec) {
        JsonObject body = JsonObject.of("apiVersion", "authorization.k8s.io/v1", "kind", kind, "spec", spec);
        return invocation
                .client()
                .post("/apis/authorization.k8s.io/v1/" + Ascii.toLowerCase(kind) + "s", body)
                .object("status");
    }
}
