package dev.kubesim.engine.kubectl.change;

import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Manifests;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Operands that name objects and then say what to set: {@code pod web app=shop tier-}.
 *
 * @param changes each "key=value", or "key-" to remove the key
 */
record Assignments(List<String> resources, List<String> changes) {
    /** @param subject what is being changed, for the error: "label" */
    static Assignments of(List<String> operands, String subject) {
        List<String> resources = new ArrayList<>();
        List<String> changes = new ArrayList<>();
        for (String operand : operands) {
            if (operand.indexOf('=') > 0
                    || operand.equals("-")
                    || (operand.endsWith("-") && !operand.startsWith("="))) {
                changes.add(operand);
            } else if (changes.isEmpty()) {
                resources.add(operand);
            } else {
                throw new BadInputException(
                        "all resources must be specified before " + subject + " changes: " + operand);
            }
        }
        return new Assignments(resources, changes);
    }

    void requireResources(Invocation invocation) {
        if (resources.isEmpty() && !Manifests.areGiven(invocation)) {
            throw new BadInputException(
                    "one or more resources must be specified as <resource> <name> or <resource>/<name>");
        }
    }

    /** The values to set, in the order given. */
    Map<String, String> values() {
        Map<String, String> values = new LinkedHashMap<>();
        changes.stream()
                .filter(change -> change.contains("="))
                .forEach(change -> values.put(
                        change.substring(0, change.indexOf('=')), change.substring(change.indexOf('=') + 1)));
        return values;
    }

    List<String> removals() {
        return changes.stream()
                .filter(change -> !change.contains("="))
                .map(change -> change.substring(0, change.length() - 1))
                .toList();
    }
}
