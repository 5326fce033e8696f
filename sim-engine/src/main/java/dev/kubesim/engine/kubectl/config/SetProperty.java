package dev.kubesim.engine.kubectl.config;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.client.Kubeconfig;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;

/** {@code kubectl config set} and {@code unset}: one value, by its path. */
final class SetProperty extends ConfigVerb {
    static final SetProperty SET = new SetProperty(
            true,
            CommandUsage.of("set", "PROPERTY VALUE", "Set one value in the configuration")
                    .withExamples("contexts.dev.namespace shop"));
    static final SetProperty UNSET = new SetProperty(
            false,
            CommandUsage.of("unset", "PROPERTY", "Remove one value or entry from the configuration")
                    .withExamples("users.bot"));

    private final boolean sets;

    private SetProperty(boolean sets, CommandUsage usage) {
        super(usage, "");
        this.sets = sets;
    }

    @Override
    Kubeconfig apply(Invocation invocation, Kubeconfig config) {
        String property = operands(invocation, sets ? 2 : 1).get(0);
        String value = sets ? invocation.operands().get(1) : "";
        Kubeconfig changed =
                property.equals("current-context") ? config.withCurrentContext(value) : change(config, property, value);
        invocation.println("Property " + GoStrings.quote(property) + (sets ? " set." : " unset."));
        return changed;
    }

    private Kubeconfig change(Kubeconfig config, String property, String value) {
        Cut path = Cut.at('.', property);
        if (!List.of("clusters", "contexts", "users").contains(path.before())) {
            throw new BadInputException("unable to parse " + property + " after [] at api.Config");
        }
        String section = path.before().substring(0, path.before().length() - 1);
        JsonObject entries = config.section(section);
        int dot = path.after().lastIndexOf('.');
        if (!sets && entries.has(path.after())) {
            return config.with(section, path.after(), null);
        } else if (dot < 0 || (!sets && !entries.has(path.after().substring(0, dot)))) {
            throw new BadInputException(
                    sets
                            ? "the path " + property + " names no field"
                            : "current map key `" + path.after() + "` is invalid");
        }
        String name = path.after().substring(0, dot);
        String field = path.after().substring(dot + 1);
        return config.with(
                section,
                name,
                entries.object(name)
                        .withUnlessEmpty(
                                field,
                                field.equals("insecure-skip-tls-verify")
                                        ? Json.of(value.equals("true"))
                                        : Json.of(value)));
    }
}
