package dev.kubesim.engine.kubectl.auth;

import com.google.common.base.Ascii;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Manifests;
import dev.kubesim.engine.kubectl.command.Selection;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.command.VerbGroup;
import dev.kubesim.engine.kubectl.printers.ObjectPrinter;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Timestamps;
import java.util.List;

/** {@code kubectl certificate approve} and {@code certificate deny}. */
public final class Certificate implements Verb {
    private static final Flag FORCE = Flag.bool("force", "Send the decision even if it was made before.");

    public static final Verb GROUP = VerbGroup.of(
            "certificate",
            "Decide on CertificateSigningRequests",
            new Certificate("Approve", "Approved"),
            new Certificate("Deny", "Denied"));

    private final String action;
    private final String conditionType;
    private final CommandUsage usage;

    private Certificate(String action, String conditionType) {
        this.action = action;
        this.conditionType = conditionType;
        this.usage = CommandUsage.of(
                        Ascii.toLowerCase(action), "(NAME... | -f FILE)", action + " a CertificateSigningRequest")
                .withExamples("sam")
                .completing("csr")
                .with(Flags.FILES)
                .with(ObjectPrinter.FLAGS)
                .with(FORCE);
    }

    @Override
    public CommandUsage usage() {
        return usage;
    }

    @Override
    public Step run(Invocation invocation) {
        if (invocation.operands().isEmpty() && !Manifests.areGiven(invocation)) {
            throw new BadInputException("one or more CSRs must be specified as <name> or -f <filename>");
        }
        String outcome = Ascii.toLowerCase(conditionType);
        List<String> names = invocation.operands().stream()
                .map(name -> name.contains("/") ? name : "csr/" + name)
                .toList();
        invocation.stages().forEach(Selection.of(invocation, names).fetch(), request -> {
            JsonObject decided = request.json();
            if (request.condition(conditionType).isEmpty()) {
                JsonObject condition = JsonObject.of(
                        "type",
                        conditionType,
                        "status",
                        "True",
                        "reason",
                        "Kubectl" + action,
                        "message",
                        "This CSR was " + outcome + " by kubectl certificate " + usage.name() + ".",
                        "lastUpdateTime",
                        Timestamps.format(invocation.context().now()));
                decided = decided.with(
                        "status",
                        request.status()
                                .with(
                                        "conditions",
                                        request.status().array("conditions").plus(condition)));
            }
            if (!decided.equals(request.json()) || invocation.isOn(FORCE)) {
                decided = invocation
                        .client()
                        .send(invocation
                                .client()
                                .request("PUT", request.path("approval"))
                                .withBody(decided));
            }
            invocation.report(decided, outcome);
        });
        return invocation.done();
    }
}
