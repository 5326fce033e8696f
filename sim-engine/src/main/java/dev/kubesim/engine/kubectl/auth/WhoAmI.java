package dev.kubesim.engine.kubectl.auth;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.printers.ObjectPrinter;
import dev.kubesim.engine.kubectl.text.Columns;
import dev.kubesim.engine.model.GoValues;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.process.Step;
import java.util.ArrayList;
import java.util.List;

/** {@code kubectl auth whoami}. */
public final class WhoAmI implements Verb {
    private static final CommandUsage USAGE = CommandUsage.of("whoami", "", "Show who the API server takes you for")
            .withExamples("--as=sam")
            .with(ObjectPrinter.FLAGS);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        JsonObject review = invocation
                .client()
                .post(
                        "/apis/authentication.k8s.io/v1/selfsubjectreviews",
                        JsonObject.of("apiVersion", "authentication.k8s.io/v1", "kind", "SelfSubjectReview"));
        if (invocation.has(ObjectPrinter.OUTPUT)) {
            invocation.reportTyped(review, "");
            return invocation.done();
        }
        JsonObject user = review.at("status", "userInfo");
        List<List<String>> rows =
                new ArrayList<>(List.of(List.of("ATTRIBUTE", "VALUE"), List.of("Username", user.string("username"))));
        if (user.has("uid")) {
            rows.add(List.of("UID", user.string("uid")));
        }
        rows.add(List.of("Groups", GoValues.format(user.array("groups"))));
        user.object("extra").forEach((key, values) -> rows.add(List.of("Extra: " + key, GoValues.format(values))));
        invocation.context().stdout().print(Columns.align(rows));
        return invocation.done();
    }
}
