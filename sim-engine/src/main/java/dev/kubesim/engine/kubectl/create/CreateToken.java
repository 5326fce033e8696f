package dev.kubesim.engine.kubectl.create;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.printers.ObjectPrinter;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;

/** {@code kubectl create token}. */
final class CreateToken implements Verb {
    private static final Flag AUDIENCE =
            Flag.repeated("audience", "Who is to accept the token, instead of the API server.");
    private static final Flag DURATION = Flag.duration("duration", "0s", "How long the token should last.");
    private static final Flag BOUND_KIND = Flag.text("bound-object-kind", "Tie the token to a Pod, Secret or Node.");
    private static final Flag BOUND_NAME = Flag.text("bound-object-name", "The name of the object that it is tied to.");
    private static final Flag BOUND_UID = Flag.text("bound-object-uid", "The UID of the object that it is tied to.");

    private static final CommandUsage USAGE = CommandUsage.of(
                    "token", "SERVICE_ACCOUNT", "Get a token for a ServiceAccount")
            .withExamples("bot --duration=10m")
            .completing("serviceaccounts")
            .with(ObjectPrinter.FLAGS)
            .with(AUDIENCE, DURATION, BOUND_KIND, BOUND_NAME, BOUND_UID);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        ObjectKey account = new ObjectKey(invocation.namespace(), Generator.name(invocation));
        if (invocation.has(BOUND_KIND) != invocation.has(BOUND_NAME)) {
            throw new BadInputException("--bound-object-kind and --bound-object-name must be given together");
        }
        JsonObject bound = JsonObject.of(
                        "apiVersion", "v1", "kind", invocation.text(BOUND_KIND), "name", invocation.text(BOUND_NAME))
                .withUnlessEmpty("uid", invocation.text(BOUND_UID));
        JsonObject spec = JsonObject.of(
                        "audiences",
                        invocation.list(AUDIENCE),
                        "boundObjectRef",
                        invocation.has(BOUND_KIND) ? bound : null)
                .withUnlessEmpty("expirationSeconds", invocation.arguments().millis(DURATION) / 1000);
        JsonObject answer;
        try {
            answer = invocation
                    .client()
                    .post(
                            Client.path(Kinds.SERVICE_ACCOUNT, account, "token"),
                            JsonObject.of(
                                    "apiVersion", "authentication.k8s.io/v1", "kind", "TokenRequest", "spec", spec));
        } catch (ApiException e) {
            throw new BadInputException("failed to create token: " + e.getMessage(), e);
        }
        if (invocation.has(ObjectPrinter.OUTPUT)) {
            invocation.reportTyped(answer, "created");
        } else {
            invocation
                    .context()
                    .stdout()
                    .print(answer.object("status").string("token")
                            + (invocation.context().stdout().isTty() ? "\n" : ""));
        }
        return invocation.done();
    }
}
