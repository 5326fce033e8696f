package dev.kubesim.engine.shell.interpreter;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.syntax.Word;
import dev.kubesim.engine.shell.text.Numbers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Brace expansion: {@code a{b,c}} and {@code {1..10..2}}. */
final class Braces {
    private static final Word.Part OPEN = new Word.Literal("{", false);
    private static final Word.Part COMMA = new Word.Literal(",", false);
    private static final Word.Part CLOSE = new Word.Literal("}", false);
    private static final int MAX_ATOMS = 4096;
    private static final int MAX_RANGE_LENGTH = 64;
    private static final long MAX_TOTAL_ATOMS = 8_000_000;

    private record Group(int open, int close, List<List<Word.Part>> alternatives) {}

    private Braces() {}

    static List<Word> expand(Word word, Context context) {
        if (word.parts().stream()
                .noneMatch(part -> part instanceof Word.Literal literal
                        && !literal.quoted()
                        && literal.text().contains("{"))) {
            return List.of(word);
        }
        List<Word> results = new ArrayList<>();
        Deque<List<Word.Part>> pending = new ArrayDeque<>(List.of(atoms(word)));
        long totalAtoms = 0;
        while (!pending.isEmpty()) {
            List<Word.Part> atoms = pending.pop();
            context.spendOnBytes((long) atoms.size() * (1 + Collections.frequency(atoms, OPEN)));
            context.charge(100 + 10L * atoms.size() * (1 + Collections.frequency(atoms, OPEN)));
            Group group = firstGroup(atoms);
            if (group == null) {
                results.add(results.isEmpty() && pending.isEmpty() && totalAtoms == 0 ? word : new Word(atoms));
                continue;
            }
            totalAtoms += (long) atoms.size() * group.alternatives().size();
            Expander.checkCount(totalAtoms > MAX_TOTAL_ATOMS ? totalAtoms : results.size() + pending.size());
            context.charge((150 + 5L * atoms.size()) * group.alternatives().size());
            for (List<Word.Part> alternative : Lists.reverse(group.alternatives())) {
                pending.push(ImmutableList.<Word.Part>builder()
                        .addAll(atoms.subList(0, group.open()))
                        .addAll(alternative)
                        .addAll(atoms.subList(group.close() + 1, atoms.size()))
                        .build());
            }
        }
        return results;
    }

    /** The word's parts, with each unquoted brace and comma as a part of its own. */
    private static List<Word.Part> atoms(Word word) {
        List<Word.Part> atoms = new ArrayList<>();
        for (Word.Part part : word.parts()) {
            if (part instanceof Word.Literal literal && !literal.quoted()) {
                java.util.StringTokenizer pieces = new java.util.StringTokenizer(literal.text(), "{,}", true);
                while (pieces.hasMoreTokens() && atoms.size() <= MAX_ATOMS) {
                    atoms.add(new Word.Literal(pieces.nextToken(), false));
                }
            } else {
                atoms.add(part);
            }
        }
        if (atoms.size() > MAX_ATOMS) {
            throw ShellException.abortingLine("a word has more than the limit of " + MAX_ATOMS + " braces and commas");
        }
        return atoms;
    }

    private static @Nullable Group firstGroup(List<Word.Part> atoms) {
        for (int open = 0; open < atoms.size(); open++) {
            Group group = OPEN.equals(atoms.get(open)) ? groupAt(atoms, open) : null;
            if (group != null) {
                return group;
            }
        }
        return null;
    }

    private static @Nullable Group groupAt(List<Word.Part> atoms, int open) {
        List<List<Word.Part>> alternatives = new ArrayList<>();
        int start = open + 1;
        int depth = 0;
        for (int index = start; index < atoms.size(); index++) {
            Word.Part atom = atoms.get(index);
            if (depth == 0 && (COMMA.equals(atom) || CLOSE.equals(atom))) {
                alternatives.add(atoms.subList(start, index));
                start = index + 1;
            }
            depth += OPEN.equals(atom) ? 1 : CLOSE.equals(atom) ? -1 : 0;
            if (depth < 0) {
                List<List<Word.Part>> choices = alternatives.size() > 1
                        ? alternatives
                        : range(new Word(alternatives.get(0)).plainText().orElse(""));
                return choices.isEmpty() ? null : new Group(open, index, choices);
            }
        }
        return null;
    }

    private static List<List<Word.Part>> range(String text) {
        if (text.length() > MAX_RANGE_LENGTH) {
            return List.of();
        }
        List<String> bounds = Splitter.on("..").splitToList(text);
        OptionalLong stride = bounds.size() == 2
                ? OptionalLong.of(1)
                : bounds.size() == 3 ? Numbers.integer(bounds.get(2)) : OptionalLong.empty();
        if (stride.isEmpty() || bounds.stream().anyMatch(bound -> bound.length() > 18)) {
            return List.of();
        }
        List<String> ends = bounds.subList(0, 2);
        boolean isLetters = ends.stream().allMatch(end -> end.length() == 1 && Character.isLetter(end.charAt(0)));
        if (!isLetters && ends.stream().anyMatch(end -> Numbers.integer(end).isEmpty())) {
            return List.of();
        }
        long from =
                isLetters ? ends.get(0).charAt(0) : Numbers.integer(ends.get(0)).orElseThrow();
        long to =
                isLetters ? ends.get(1).charAt(0) : Numbers.integer(ends.get(1)).orElseThrow();
        long step = Math.max(1, Math.abs(stride.getAsLong())) * (from <= to ? 1 : -1);
        boolean isPadded = ends.stream().anyMatch(end -> end.length() > 1 && end.startsWith("0"));
        int width = isPadded ? Math.max(ends.get(0).length(), ends.get(1).length()) : 0;
        Expander.checkCount((to - from) / step + 1);
        return LongStream.rangeClosed(0, (to - from) / step)
                .map(count -> from + count * step)
                .mapToObj(value ->
                        isLetters ? String.valueOf((char) value) : Strings.padStart(Long.toString(value), width, '0'))
                .map(item -> List.<Word.Part>of(new Word.Literal(item, true)))
                .toList();
    }
}
