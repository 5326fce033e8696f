package dev.kubesim.engine.node.image;

import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An image that exists: an entry at one tag.
 *
 * @param version the version in the tag, or else the entry's own
 * @param isGeneric whether it stands in for an image that the catalogue does not have
 */
public record Image(ImageReference reference, ImageEntry entry, Base base, String version, boolean isGeneric) {

    private static final long BYTES_PER_MEGABYTE = 1_000_000;

    /** Programs are found by their last name, so "/usr/sbin/nginx" is "nginx". */
    public static String programName(String command) {
        return command.substring(command.lastIndexOf('/') + 1);
    }

    /** Whether a stored lab had it, and the catalogue has lost it since. */
    public boolean isWithdrawn() {
        return isGeneric && entry.equals(Catalogue.builtIn().withdrawn());
    }

    public long sizeBytes() {
        return entry.sizeMegabytes() * BYTES_PER_MEGABYTE
                + Math.floorMod(reference.toString().hashCode(), 900_000);
    }

    public boolean isSlim() {
        return reference.tag().contains("slim") || reference.tag().contains("alpine");
    }

    public List<String> tools() {
        return isSlim()
                ? entry.tools()
                : Stream.concat(entry.tools().stream(), entry.fullTools().stream())
                        .toList();
    }

    public boolean hasProgram(String name) {
        return entry.programs().containsKey(name);
    }

    /** The registered program that its file of this name runs. */
    public String runnerOf(String name) {
        return entry.javaPrograms().contains(name) ? name : Behavior.PROGRAM;
    }

    /** The program that runs under this name. A generic image has one, which answers to any. */
    public String programFor(String name) {
        return isGeneric ? entry.programs().firstKey() : name;
    }

    /** The first of a program's behaviours that takes these arguments. */
    public Optional<Behavior> chooseBehavior(String program, List<String> arguments, Work work) {
        String joined = String.join(" ", arguments);
        return entry.programs().getOrDefault(program, List.of()).stream()
                .filter(behavior -> behavior.appliesTo(joined, work))
                .findFirst();
    }

    /** The behaviour that a running program was given, perhaps by an earlier version's catalogue. */
    public Behavior behavior(String program, String name) {
        List<Behavior> behaviors = entry.programs().getOrDefault(program, List.of());
        for (Behavior behavior : behaviors) {
            if (behavior.name().equals(name)
                    || (behaviors.size() == 1 && behavior.name().equals(Behavior.MAIN))) {
                return behavior;
            }
        }
        return Catalogue.builtIn().withdrawnBehavior();
    }

    /**
     * A container's command replaces the entrypoint and drops the cmd; its args replace the cmd. Where there is no
     * entrypoint, options go to the cmd's program, as the official images' entrypoint scripts arrange.
     */
    public List<String> commandLine(List<String> command, List<String> args) {
        List<String> line = new ArrayList<>(command.isEmpty() ? entry.entrypoint() : command);
        if (line.isEmpty()
                && !args.isEmpty()
                && args.get(0).startsWith("-")
                && !entry.cmd().isEmpty()) {
            String program = entry.cmd().get(0);
            if (hasProgram(programName(program))) {
                line.add(program);
            }
        }
        line.addAll(command.isEmpty() && args.isEmpty() ? entry.cmd() : args);
        return line;
    }
}
