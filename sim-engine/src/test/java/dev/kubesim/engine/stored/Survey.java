package dev.kubesim.engine.stored;

import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.kernel.upgrade.StoredTree;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.text.Bytes;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.POJONode;

/** Holds stored trees against a listing: where they depart from it, and which of its parts they fill. */
public final class Survey {
    private final Listing listing;
    private final SortedSet<String> departures = new TreeSet<>();
    private final Set<String> filled = new LinkedHashSet<>();

    public Survey(Listing listing) {
        this.listing = listing;
    }

    /** Values of the wrong type, unknown fields, and fields that are missing and may not be null. */
    public SortedSet<String> departures() {
        return departures;
    }

    /** Each path that had a value other than zero, false or an empty one, and {@code PATH =CONSTANT} for each constant. */
    public Set<String> filled() {
        return filled;
    }

    public Survey of(StoredTree stored) {
        stored.root().forEachEntry((name, value) -> {
            if (name.equals("section")) {
                value.forEachEntry((section, content) -> visit("section/" + section, content));
            } else {
                visit(name, value);
            }
        });
        return this;
    }

    private void visit(String path, JsonNode value) {
        SortedSet<String> facts = listing.at(path);
        if (value.isNull()) {
            departIf(!facts.contains("null") && !facts.contains("tree"), path, "is null");
            return;
        }
        if (!isBlank(value)) {
            filled.add(path);
        }
        String fact =
                facts.stream().filter(each -> !each.equals("null")).findFirst().orElse("listed");
        if (fact.startsWith("like ")) {
            visit(fact.substring("like ".length()), value);
        } else if (fact.startsWith("=")) {
            departIf(!facts.contains("=" + value.asString("")), path, "has the constant " + value);
            filled.add(path + " =" + value.asString(""));
        } else if (fact.equals("cases") && value.isObject()) {
            visitFields(path + "/@type=" + value.path("@type").asString(), value);
        } else if (fact.equals("object") && value.isObject()) {
            visitFields(path, value);
        } else if ((fact.equals("list") && value.isArray()) || (fact.equals("map") && value.isObject())) {
            value.forEach(item -> visit(path + "/*", item));
        } else {
            departIf(!isLeaf(fact, value, path.startsWith("section/")), path, "is not " + fact);
        }
    }

    private void visitFields(String path, JsonNode object) {
        departIf(!listing.at(path).contains("object"), path, "is unknown");
        filled.add(path);
        List<String> fields = listing.fieldsOf(path);
        fields.forEach(field -> departIf(
                !object.has(field) && !listing.at(path + "/" + field).contains("null"),
                path + "/" + field,
                "is missing"));
        object.forEachEntry((field, value) -> {
            if (listing.at(path + "/" + field).contains("deferred")) {
                visit(pathOfDeferred(object), value);
            } else if (!field.equals("@type")) {
                visit(path + "/" + field, value);
            }
        });
    }

    private static String pathOfDeferred(JsonNode holder) {
        return holder.has(StoredTree.PROGRAM_KEY)
                ? "program/" + holder.get(StoredTree.PROGRAM_KEY).asString()
                : "timer/" + holder.get("owner").asString();
    }

    /** In a section a number where a tree should be is one that was left unresolved. */
    private static boolean isLeaf(String fact, JsonNode value, boolean inSection) {
        Object embedded = value instanceof POJONode node ? node.getPojo() : value;
        return switch (fact) {
            case "string" -> value.isString();
            case "boolean" -> value.isBoolean();
            case "int" -> value.isIntegralNumber() && value.canConvertToInt();
            case "long" -> value.isIntegralNumber();
            case "double" -> value.isNumber();
            case "bytes" -> embedded instanceof Bytes || value.isString() || value.isBinary();
            case "tree" -> embedded instanceof Json || !inSection || !value.isNumber();
            case "tree object", "tree list" -> embedded instanceof Json || value.isContainer();
            default -> false;
        };
    }

    private static boolean isBlank(JsonNode value) {
        return value.isContainer()
                ? value.isEmpty()
                : !value.isPojo() && ImmutableList.of("", "0", "0.0", "false").contains(value.asString(""));
    }

    private void departIf(boolean departs, String path, String how) {
        if (departs) {
            departures.add(path + " " + how);
        }
    }
}
