package dev.kubesim.engine.kubectl.change;

import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.kubectl.cli.Failure;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;

/** {@code kubectl label}. */
public final class Label extends MetadataVerb {
    public Label() {
        super("label", "label", "pod web tier=front", "pod web tier=back --overwrite", "pods --all tier-");
    }

    @Override
    void checkValue(String key, String value) {
        if (value.contains("=")) {
            throw new BadInputException("invalid label spec: " + key + "=" + value);
        } else if (!Format.LABEL_VALUE.accepts(value)) {
            throw new BadInputException("invalid label value: " + GoStrings.quote(key + "=" + value) + ": "
                    + String.join(";", Format.LABEL_VALUE.problems(value)));
        }
    }

    @Override
    String refusal(List<String> clashes) {
        return Failure.joined(clashes.stream()
                .map(clash -> clash + ", and --overwrite is false")
                .toList());
    }

    @Override
    String operation(Invocation invocation, JsonObject before, JsonObject after, List<String> removals) {
        removals.stream()
                .filter(key -> !before.has(key))
                .forEach(key -> invocation.println("label " + GoStrings.quote(key) + " not found."));
        return after.equals(before) ? "not labeled" : after.size() < before.size() ? "unlabeled" : "labeled";
    }
}
