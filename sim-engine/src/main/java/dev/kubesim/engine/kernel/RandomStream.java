package dev.kubesim.engine.kernel;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.UUID;

/** A seeded stream of random values (SplitMix64). Each purpose has its own, so a draw for one shifts no other. */
public final class RandomStream {
    /** The characters of generated names: no vowels, so no words. */
    public static final String SAFE_ALPHABET = "bcdfghjklmnpqrstvwxz2456789";

    private long state;

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public RandomStream(long state) {
        this.state = state;
    }

    @JsonValue
    long state() {
        return state;
    }

    /** A stream that goes on as this one will. */
    public RandomStream copy() {
        return new RandomStream(state);
    }

    public long nextLong() {
        state += 0x9E3779B97F4A7C15L;
        long mixed = (state ^ (state >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }

    /** From 0 up to, but not including, the bound. */
    public int nextInt(int bound) {
        checkArgument(bound > 0, "bound is not positive: %s", bound);
        return (int) Long.remainderUnsigned(nextLong(), bound);
    }

    /** From 0 up to, but not including, 1. */
    public double nextDouble() {
        return (double) (nextLong() >>> 11) * 0x1p-53;
    }

    public <T> T pick(List<T> choices) {
        return choices.get(nextInt(choices.size()));
    }

    public String nextString(String alphabet, int length) {
        char[] characters = new char[length];
        for (int index = 0; index < length; index++) {
            characters[index] = alphabet.charAt(nextInt(alphabet.length()));
        }
        return new String(characters);
    }

    /** In the form of a version 4 UUID. */
    public String nextUid() {
        return new UUID((nextLong() & ~0xF000L) | 0x4000L, (nextLong() >>> 2) | Long.MIN_VALUE).toString();
    }
}
