package dev.kubesim.engine.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;

/** What differs from one attempt at a scenario to the next, and the file that it goes into. */
public final class Variables {
    private static final int MAX_VARIABLES = 50;

    private final Place file;
    private final SortedMap<String, Variable> byName = new TreeMap<>();

    /** One of some choices, or else a whole number from {@code least} on. */
    private record Variable(Place place, List<Place> choices, long least, long count) {
        Place at(long index) {
            return choices.isEmpty() ? place.holding(Json.of(least + index)) : choices.get((int) index);
        }
    }

    Variables(Place file) {
        this.file = file;
        Place all = file.field("variables");
        if (all.object().size() > MAX_VARIABLES) {
            throw all.error("there may be at most " + MAX_VARIABLES);
        }
        all.object().keys().forEach(name -> byName.put(name, read(name, all.field(name))));
        Set<String> checked = new TreeSet<>();
        byName.keySet().forEach(name -> checkUses(name, checked, new TreeSet<>()));
    }

    /** Of every choice, so that no draw can fail. Gives a value with the variable's fields. */
    private Json checkUses(String name, Set<String> checked, Set<String> underWay) {
        Variable variable = byName.get(name);
        if (variable == null) {
            return JsonNull.NULL;
        } else if (!checked.contains(name)) {
            if (!underWay.add(name)) {
                throw new BadInputException("the variable " + name + " depends on itself");
            }
            variable.choices().forEach(new Substitution(used -> checkUses(used, checked, underWay))::inTree);
            checked.add(name);
        }
        return variable.at(0).value();
    }

    private static Variable read(String name, Place place) {
        if (!Substitution.isName(name)) {
            throw place.error("a variable's name is letters, digits and _, and starts with a letter");
        }
        List<Place> choices = place.field("oneOf").items();
        if (choices.isEmpty()) {
            JsonArray ends = place.object().array("between");
            long least = ((JsonNumber) ends.get(0)).longValue();
            long greatest = ((JsonNumber) ends.get(1)).longValue();
            if (greatest < least) {
                throw place.field("between").error("the least number comes first");
            }
            return new Variable(place, choices, least, greatest - least + 1);
        }
        for (Place choice : choices) {
            if (!choice.object().keys().equals(choices.get(0).object().keys())) {
                throw choice.error("must have the same fields as the first choice");
            }
        }
        return new Variable(place, choices, 0, choices.size());
    }

    Place file() {
        return file;
    }

    boolean isEmpty() {
        return byName.isEmpty();
    }

    /** The values for one attempt. Knowing some of them tells nothing of the others, nor of the secret. */
    public JsonObject draw(long secret) {
        return resolve((name, variable) -> variable.at(Math.floorMod(
                Hashing.sha256().hashString(secret + "/" + name, UTF_8).asLong(), variable.count())));
    }

    /** How many {@link #sample}s it takes to see every choice, and both ends of every range. */
    public int samples() {
        return byName.values().stream()
                .mapToInt(variable ->
                        variable.choices().isEmpty() ? 2 : variable.choices().size())
                .max()
                .orElse(1);
    }

    /** Each variable's choice of this number, counting from 0 and going round. A range gives its ends in turn. */
    public JsonObject sample(int number) {
        return resolve((name, variable) -> variable.at(
                variable.choices().isEmpty() ? number % 2 * (variable.count() - 1) : number % variable.count()));
    }

    /**
     * The values that were drawn from an earlier version of the file. A choice with fields becomes the one that is most
     * like it, since a mended check may be among those fields.
     */
    public JsonObject carriedOver(JsonObject earlier) {
        JsonObject known = sample(0).withAll(earlier);
        return resolve((name, variable) -> {
            if (!earlier.has(name)) {
                return variable.at(0);
            } else if (variable.at(0).value() instanceof JsonObject) {
                return Collections.max(
                        variable.choices(),
                        Comparator.comparingLong(choice ->
                                likeness(Substitution.of(known).inTree(choice).asObject(), earlier.object(name))));
            }
            return variable.place().holding(Substitution.quoted(earlier.get(name)));
        });
    }

    private static long likeness(JsonObject one, JsonObject other) {
        return one.keys().stream()
                .filter(field -> one.get(field).equals(other.get(field)))
                .count();
    }

    private JsonObject resolve(BiFunction<String, Variable, Place> choose) {
        Map<String, Json> values = new TreeMap<>();
        byName.keySet().forEach(name -> resolve(name, choose, values));
        return JsonObject.copyOf(values);
    }

    /** A choice may use other variables. */
    private Json resolve(String name, BiFunction<String, Variable, Place> choose, Map<String, Json> values) {
        Variable variable = byName.get(name);
        if (variable != null && !values.containsKey(name)) {
            values.put(
                    name, new Substitution(used -> resolve(used, choose, values)).inTree(choose.apply(name, variable)));
        }
        return values.getOrDefault(name, JsonNull.NULL);
    }
}
