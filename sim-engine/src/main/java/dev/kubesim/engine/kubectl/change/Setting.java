package dev.kubesim.engine.kubectl.change;

import com.google.common.base.Splitter;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.PodSpecs;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Regexes;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the subcommands of {@code set} share: send a change if there is one, and say so. */
final class Setting {
    static final Flag CONTAINERS = Flag.text("containers,c", "The containers to change; * stands for any text.")
            .byDefault("*");

    private Setting() {}

    static CommandUsage usage(String names, String synopsis, String summary) {
        return CommandUsage.of(names, "(TYPE NAME | TYPE/NAME | -f FILE) " + synopsis, summary)
                .with(Flags.FILES)
                .with(Flags.writing("kubectl-set"))
                .with(Flags.SELECTOR, Flags.ALL, Flags.LOCAL, Flags.RECORD);
    }

    /** @param refusalPrefix how the server's refusal is introduced */
    static void submit(Invocation invocation, Item item, JsonObject changed, String operation, String refusalPrefix) {
        if (!changed.equals(item.json()) || invocation.isOn(Flags.RECORD)) {
            send(invocation, item, changed, operation, refusalPrefix);
        }
    }

    /** The same, even if nothing has changed. */
    static void send(Invocation invocation, Item item, JsonObject changed, String operation, String refusalPrefix) {
        try {
            invocation.reportTyped(
                    invocation
                            .writes()
                            .change(item, item.with(changed).normalized().json()),
                    operation);
        } catch (ApiException e) {
            throw new BadInputException(refusalPrefix + e.getMessage(), e);
        }
    }

    static boolean isChosen(Invocation invocation, JsonObject container) {
        String pattern = Splitter.on('*')
                .splitToStream(invocation.text(CONTAINERS))
                .map(com.google.re2j.Pattern::quote)
                .collect(Collectors.joining(".*"));
        invocation.context().charge(50L * pattern.length());
        return Regexes.matcher(
                        Regexes.compile(pattern, invocation.context()), container.string("name"), invocation.context())
                .matches();
    }

    static List<JsonObject> allContainers(JsonObject podSpec) {
        return Stream.concat(podSpec.objects("containers").stream(), podSpec.objects("initContainers").stream())
                .toList();
    }

    static JsonObject updateContainers(Item item, UnaryOperator<JsonObject> change) {
        return PodSpecs.update(
                item, spec -> spec.updateEach("containers", change).updateEach("initContainers", change));
    }
}
