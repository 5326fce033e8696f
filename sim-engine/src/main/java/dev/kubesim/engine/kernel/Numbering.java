package dev.kubesim.engine.kernel;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Numbers distinct values from 0. A full lab has millions, and this takes a quarter of the memory that a map would. */
final class Numbering<T> {
    static final int ABSENT = -1;

    private static final int FIRST_CAPACITY = 1024;

    /** Past this many values with like hashes the rest go in a sorted map, which copes with values that were made to collide. */
    private static final int MAX_CHAIN = 16;

    private final List<T> values = new ArrayList<>();
    private final Map<T, Integer> crowded;

    /** Hash chains of numbers plus one: the first for each bucket, and the next for each number. */
    private int[] first = new int[FIRST_CAPACITY];

    private int[] next = new int[FIRST_CAPACITY];

    Numbering(Comparator<? super T> order) {
        crowded = new TreeMap<>(order);
    }

    int find(T value) {
        int hash = value.hashCode();
        for (int link = first[bucket(hash)]; link != 0; link = next[link - 1]) {
            T known = values.get(link - 1);
            if (known == value || (known.hashCode() == hash && known.equals(value))) {
                return link - 1;
            }
        }
        return crowded.isEmpty() ? ABSENT : crowded.getOrDefault(value, ABSENT);
    }

    /** Gives a value that is absent the next number. */
    int add(T value) {
        int number = values.size();
        if (number == next.length) {
            first = new int[2 * number];
            next = Arrays.copyOf(next, 2 * number);
            for (int earlier = 0; earlier < number; earlier++) {
                link(earlier);
            }
        }
        values.add(value);
        link(number);
        return number;
    }

    private void link(int number) {
        int bucket = bucket(values.get(number).hashCode());
        int length = 0;
        for (int link = first[bucket]; link != 0; link = next[link - 1]) {
            length++;
        }
        if (length < MAX_CHAIN) {
            next[number] = first[bucket];
            first[bucket] = number + 1;
        } else {
            crowded.put(values.get(number), number);
        }
    }

    private int bucket(int hash) {
        return (hash * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(first.length - 1);
    }
}
