package dev.kubesim.engine.text;

import java.util.ArrayList;
import java.util.List;

/** The output of {@code diff -u}. */
public final class UnifiedDiff {
    private static final int DEFAULT_CONTEXT = 3;

    private UnifiedDiff() {}

    /** Empty if the texts are equal. A label is what follows {@code ---} or {@code +++}. */
    public static String of(String oldLabel, String oldText, String newLabel, String newText, Work work) {
        List<String> before = linesWithEnds(oldText, work);
        List<String> after = linesWithEnds(newText, work);
        String hunks = hunks(before, after, LineDiff.between(before, after, work), DEFAULT_CONTEXT);
        return hunks.isEmpty() ? "" : "--- " + oldLabel + "\n+++ " + newLabel + "\n" + hunks;
    }

    /** Each line keeps its newline, so a last line without one differs from the same line with one. */
    public static List<String> linesWithEnds(String text, Work work) {
        List<String> lines = new ArrayList<>();
        for (int from = 0; from < text.length(); ) {
            int newline = text.indexOf('\n', from);
            int end = newline < 0 ? text.length() : newline + 1;
            work.charge(60L + end - from);
            lines.add(text.substring(from, end));
            from = end;
        }
        return lines;
    }

    public static String hunks(List<String> before, List<String> after, List<LineDiff.Edit> edits, int context) {
        StringBuilder out = new StringBuilder();
        int first = 0;
        for (int last = 0; last < edits.size(); last++) {
            if (last + 1 == edits.size()
                    || edits.get(last + 1).oldStart() - edits.get(last).oldEnd() > 2L * context) {
                appendHunk(before, after, edits.subList(first, last + 1), context, out);
                first = last + 1;
            }
        }
        return out.toString();
    }

    public static void appendLines(String mark, List<String> lines, StringBuilder out) {
        for (String line : lines) {
            out.append(mark).append(line).append(line.endsWith("\n") ? "" : "\n\\ No newline at end of file\n");
        }
    }

    private static void appendHunk(
            List<String> before, List<String> after, List<LineDiff.Edit> edits, int context, StringBuilder out) {
        LineDiff.Edit first = edits.get(0);
        LineDiff.Edit last = edits.get(edits.size() - 1);
        int leading = Math.min(context, first.oldStart());
        int trailing = Math.min(context, before.size() - last.oldEnd());
        out.append("@@ -")
                .append(range(first.oldStart() - leading, last.oldEnd() + trailing))
                .append(" +")
                .append(range(first.newStart() - leading, last.newEnd() + trailing))
                .append(" @@\n");
        int shown = first.oldStart() - leading;
        for (LineDiff.Edit edit : edits) {
            appendLines(" ", before.subList(shown, edit.oldStart()), out);
            appendLines("-", before.subList(edit.oldStart(), edit.oldEnd()), out);
            appendLines("+", after.subList(edit.newStart(), edit.newEnd()), out);
            shown = edit.oldEnd();
        }
        appendLines(" ", before.subList(shown, shown + trailing), out);
    }

    private static String range(int start, int end) {
        return end - start == 1 ? Integer.toString(end) : (end == start ? start : start + 1) + "," + (end - start);
    }
}
