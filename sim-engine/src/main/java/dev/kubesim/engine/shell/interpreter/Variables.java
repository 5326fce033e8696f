package dev.kubesim.engine.shell.interpreter;

import com.google.common.collect.Lists;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A shell's variables. A local one takes the global's place, and its scope keeps what it hides. */
final class Variables {
    private static final long MAX_TOTAL_CHARACTERS = 24L << 20;
    private static final int MAX_VARIABLES = 20_000;

    private final SortedMap<String, Variable> visible = new TreeMap<>();
    private final List<SortedMap<String, Variable>> hidden = new ArrayList<>();
    private final transient Map<String, Variable> undo = new LinkedHashMap<>();

    /** Negative until it has been counted. */
    private transient long totalCharacters = -1;

    private transient Work work = Work.UNCOUNTED;

    static Variables of(SortedMap<String, Variable> globals) {
        Variables variables = new Variables();
        variables.visible.putAll(globals);
        return variables;
    }

    /** Storing an array goes through its elements. */
    void chargeTo(Work meter) {
        work = meter;
    }

    /** Hidden ones included. */
    int count() {
        return visible.size() + hidden.stream().mapToInt(Map::size).sum();
    }

    Variables copy() {
        Variables copy = new Variables();
        copy.visible.putAll(visible);
        hidden.forEach(scope -> copy.hidden.add(new TreeMap<>(scope)));
        copy.totalCharacters = totalCharacters;
        return copy;
    }

    Variable get(String name) {
        work.charge(20L + name.length());
        return visible.getOrDefault(name, Variable.UNSET);
    }

    @Nullable
    String value(String name) {
        return get(name).value();
    }

    String value(String name, String absent) {
        String value = value(name);
        return value == null ? absent : value;
    }

    SortedMap<String, Variable> all() {
        return Collections.unmodifiableSortedMap(visible);
    }

    SortedMap<String, Variable> globals() {
        SortedMap<String, Variable> globals = new TreeMap<>(visible);
        Lists.reverse(hidden).forEach(globals::putAll);
        globals.values().removeIf(Variable.UNSET::equals);
        return globals;
    }

    SortedMap<String, String> exported() {
        SortedMap<String, String> environment = new TreeMap<>();
        visible.forEach((name, variable) -> {
            if (variable.has('x') && variable.scalar() != null) {
                environment.put(name, variable.scalar());
            }
        });
        return environment;
    }

    /** Sets a value without any of the checks and conversions of an assignment. */
    void set(String name, String value) {
        put(name, get(name).withValue(value));
    }

    void put(String name, Variable variable) {
        if (total() + weight(name, variable) - weight(name, get(name)) > Math.max(total(), MAX_TOTAL_CHARACTERS)) {
            throw ShellException.fatal(
                    name + ": a shell's variables hold at most " + (MAX_TOTAL_CHARACTERS >> 20) + " MiB");
        } else if (visible.size() >= MAX_VARIABLES && !visible.containsKey(name) && !variable.equals(Variable.UNSET)) {
            throw ShellException.fatal(name + ": a shell holds at most " + MAX_VARIABLES + " variables");
        }
        undo.putIfAbsent(name, get(name));
        store(name, variable);
    }

    boolean hasScope() {
        return !hidden.isEmpty();
    }

    void enterScope() {
        hidden.add(new TreeMap<>());
    }

    /** Hides the variable until the innermost scope ends, unless that scope already does. */
    void makeLocal(String name) {
        Variable outer = get(name);
        if (hidden.get(hidden.size() - 1).putIfAbsent(name, outer) == null) {
            totalCharacters = total() + weight(name, outer);
            put(name, Variable.UNSET.withFlag('x', outer.has('x')));
        }
    }

    void leaveScope() {
        long before = total();
        SortedMap<String, Variable> scope = hidden.remove(hidden.size() - 1);
        totalCharacters = before - weight(scope);
        scope.forEach(this::store);
    }

    void commit() {
        undo.clear();
    }

    /** Undoes every {@link #put} since the last commit. */
    void rollBack() {
        undo.forEach(this::store);
        undo.clear();
    }

    private void store(String name, Variable variable) {
        work.charge(150 + name.length() + 40L * (variable.count() + get(name).count()));
        totalCharacters = total() + weight(name, variable) - weight(name, get(name));
        if (variable.equals(Variable.UNSET)) {
            visible.remove(name);
        } else {
            visible.put(name, variable);
        }
    }

    long total() {
        if (totalCharacters < 0) {
            totalCharacters = weight(visible)
                    + hidden.stream().mapToLong(Variables::weight).sum();
        }
        return totalCharacters;
    }

    private static long weight(Map<String, Variable> variables) {
        return variables.entrySet().stream()
                .mapToLong(entry -> weight(entry.getKey(), entry.getValue()))
                .sum();
    }

    private static long weight(String name, Variable variable) {
        return variable.equals(Variable.UNSET) ? 0 : 128 + name.length() + variable.size();
    }
}
