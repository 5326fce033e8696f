package dev.kubesim.engine.kubectl.create;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** {@code kubectl create deployment}. */
final class CreateDeployment extends Generator {
    private static final Flag IMAGE = Flag.list("image", "The image to run. Several give several containers.")
            .required();
    private static final Flag REPLICAS = Flag.number("replicas,r", 1, "How many Pods to run.");
    private static final Flag PORT = Flag.number("port", -1, "The port that the container listens on.");
    private static final Pattern NOT_IN_A_NAME = Pattern.compile("[_.]");
    private static final String SUFFIX_LETTERS = "bcdfghjklmnpqrstvwxz2456789";

    CreateDeployment() {
        super(
                Kinds.DEPLOYMENT,
                CommandUsage.of("deployment,deploy", "NAME --image=IMAGE [-- COMMAND...]", "Create a Deployment")
                        .withExamples(
                                "web --image=nginx:1.27 --replicas=3 --port=80",
                                "clock --image=busybox:1.36 -- sleep 3600")
                        .with(IMAGE, REPLICAS, PORT));
    }

    @Override
    JsonObject generate(Invocation invocation, Resource blank) {
        List<String> command = invocation.arguments().afterDash();
        if (invocation.list(IMAGE).size() > 1 && !command.isEmpty()) {
            throw new BadInputException("cannot specify multiple --image options and command");
        }
        List<JsonObject> containers = new ArrayList<>();
        for (String image : invocation.list(IMAGE)) {
            boolean hasPort = containers.isEmpty() && invocation.number(PORT) >= 0;
            containers.add(JsonObject.of("name", containerName(invocation, image), "image", image)
                    .withUnlessEmpty("command", command)
                    .with("ports", hasPort ? List.of(JsonObject.of("containerPort", invocation.number(PORT))) : null));
        }
        JsonObject labels = JsonObject.of("app", blank.name());
        return blank.json()
                .with("metadata", blank.metadata().with("labels", labels))
                .with(
                        "spec",
                        JsonObject.of(
                                "replicas", invocation.number(REPLICAS),
                                "selector", JsonObject.of("matchLabels", labels),
                                "template",
                                        JsonObject.of(
                                                "metadata",
                                                JsonObject.of("labels", labels),
                                                "spec",
                                                JsonObject.of("containers", containers))));
    }

    /** The image's last part. One that had to be changed gets a random suffix, so that two cannot collide. */
    private static String containerName(Invocation invocation, String image) {
        String last = image.substring(image.lastIndexOf('/') + 1);
        String name = Cut.at(':', Cut.at('@', last).before()).before();
        if (!NOT_IN_A_NAME.matcher(name).find()) {
            return name;
        }
        StringBuilder unique = new StringBuilder(NOT_IN_A_NAME.matcher(name).replaceAll("-")).append('-');
        for (int letter = 0; letter < 5; letter++) {
            unique.append(SUFFIX_LETTERS.charAt(invocation.context().random().nextInt(SUFFIX_LETTERS.length())));
        }
        return unique.toString();
    }
}
