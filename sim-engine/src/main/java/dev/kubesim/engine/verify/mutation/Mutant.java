package dev.kubesim.engine.verify.mutation;

/**
 * Something that a student might type, and that should not win.
 *
 * @param name what an author accepts it by. It depends on neither the seed nor a place in the file.
 * @param isPertinent whether it touches what the objective is about
 */
public record Mutant(String name, String script, boolean isPertinent) {
    Mutant(String name, String script) {
        this(name, script, true);
    }

    Mutant named(String other) {
        return new Mutant(other, script, isPertinent);
    }
}
