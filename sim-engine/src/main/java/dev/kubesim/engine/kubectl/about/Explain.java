package dev.kubesim.engine.kubectl.about;

import com.google.common.base.Splitter;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Failure;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Discovery;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;

/** {@code kubectl explain}: the fields of a type, from the server's OpenAPI document. */
public final class Explain implements Verb {
    private static final Flag RECURSIVE =
            Flag.bool("recursive", "List the fields of the fields too, without their descriptions.");
    private static final Flag API_VERSION =
            Flag.text("api-version", "The group/version to explain, instead of the preferred one.");
    private static final Flag FORMAT = Flag.text("output,o", "Only plaintext.").byDefault("plaintext");

    private static final CommandUsage USAGE = CommandUsage.of(
                    "explain", "TYPE[.FIELD...]", "Describe a type or one of its fields")
            .withExamples("pod.spec.containers", "deployment.spec.strategy --recursive")
            .with(RECURSIVE, API_VERSION, FORMAT);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        if (invocation.operands().size() != 1) {
            throw new BadInputException(
                    invocation.operands().isEmpty()
                            ? "You must specify the type of resource to explain. Use \"kubectl api-resources\" for a complete list of supported resources."
                            : "We accept only this format: explain RESOURCE");
        } else if (!invocation.text(FORMAT).equals("plaintext")) {
            throw new BadInputException("unrecognized format: " + invocation.text(FORMAT));
        }
        Cut subject = Cut.at('.', invocation.operands().get(0));
        Kind<?> kind = kindOf(invocation, subject.before());
        String fields = subject.after().startsWith(kind.group())
                ? subject.after().substring(kind.group().length())
                : subject.after();
        JsonObject document = invocation
                .client()
                .send(invocation
                        .client()
                        .request(
                                "GET",
                                "/openapi/v3/" + (kind.group().isEmpty() ? "api/" : "apis/") + kind.apiVersion()));
        Explanation explanation = new Explanation(document.at("components", "schemas"), invocation.isOn(RECURSIVE));
        invocation.println((kind.group().isEmpty() ? "" : "GROUP:      " + kind.group() + "\n") + "KIND:       "
                + kind.name() + "\nVERSION:    " + kind.version() + "\n");
        invocation.println(
                explanation.of(kind, Splitter.on('.').omitEmptyStrings().splitToList(fields)));
        return invocation.done();
    }

    private static Kind<?> kindOf(Invocation invocation, String word) {
        Kind<?> preferred = invocation
                .discovery()
                .find(word)
                .orElseThrow(() -> new Failure(Discovery.noSuchTypeInGroup(word), 1))
                .kind();
        String version = invocation.text(API_VERSION);
        return version.isEmpty()
                ? preferred
                : invocation
                        .discovery()
                        .find(version, preferred.name())
                        .orElseThrow(() -> new BadInputException(
                                "couldn't find resource for \"" + version + ", Resource=" + preferred.plural() + "\""))
                        .kind();
    }
}
