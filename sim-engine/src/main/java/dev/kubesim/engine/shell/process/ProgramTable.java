package dev.kubesim.engine.shell.process;

import com.google.common.collect.Sets;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** The programs of one simulation, by name. A userland can run those that its image has a file for. */
public final class ProgramTable {
    public record Entry(String name, String summary, Program program) {}

    private final Map<String, Entry> standard;
    private final SortedMap<String, Entry> registered = new TreeMap<>();
    private final SortedSet<String> addedToTerminal = new TreeSet<>();
    private final Set<String> internal = new TreeSet<>();

    /** The standard programs are shared by all simulations. */
    public ProgramTable(Map<String, Entry> standard) {
        this.standard = standard;
    }

    /** Adds a program that the terminal has, as does any image that installs it. */
    public void register(String name, String summary, Program program) {
        registered.put(name, new Entry(name, summary, program));
        addedToTerminal.add(name);
    }

    /** Adds a program that other programs in the terminal call, and that neither help nor the manual lists. */
    public void registerUnlisted(String name, Program program) {
        register(name, "", program);
    }

    /** Adds a program for images alone, such as a server. */
    public void registerForImages(String name, Program program) {
        registered.put(name, new Entry(name, "", program));
    }

    /** Adds a program of the shell's own, which counts its work itself and has no file. */
    public void registerInternal(String name, Program program) {
        registerForImages(name, program);
        internal.add(name);
    }

    public Set<String> standardNames() {
        return standard.keySet();
    }

    public Optional<Entry> find(String name) {
        return Optional.ofNullable(registered.getOrDefault(name, standard.get(name)));
    }

    /** One that a process is running. */
    Program get(String name) {
        return find(name)
                .orElseThrow(() -> new NotSimulatedException("this program is not simulated"))
                .program();
    }

    /** Of every program, by name. */
    public SortedSet<String> names() {
        return new TreeSet<>(Sets.union(standard.keySet(), registered.keySet()));
    }

    /** The names of all that the terminal has besides the standard programs. */
    public List<String> namesAddedToTerminal() {
        return List.copyOf(addedToTerminal);
    }

    /** Those of them that are meant for people to run, by name. */
    public List<Entry> addedToTerminal() {
        return addedToTerminal.stream()
                .flatMap(name -> find(name).stream())
                .filter(entry -> !entry.summary().isEmpty())
                .toList();
    }

    boolean countsOwnWork(String name) {
        return standard.containsKey(name) || internal.contains(name);
    }
}
