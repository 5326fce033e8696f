package dev.kubesim.engine.shell.utility.filters;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.CharacterClasses;
import dev.kubesim.engine.shell.text.Escapes;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Works on bytes, as GNU's does. */
final class Tr extends Utility {
    private static final int BYTE_VALUES = 256;
    private static final int MAX_SET_LENGTH = 4096;

    /** The last byte written, for squeezing across chunks. */
    @Stored("tr")
    private record Previous(int value) {}

    Tr() {
        super("tr", "Translate, squeeze or delete characters", "+c|C|complement d|delete s|squeeze-repeats");
    }

    @Override
    protected Step run(Context context, Options options) {
        boolean deletes = options.has("d");
        List<String> sets = options.operands(deletes == options.has("s") ? 2 : 1, deletes && !options.has("s") ? 1 : 2);
        List<Integer> listed = expand(sets.get(0), context);
        Set<Integer> isListed = new TreeSet<>(listed);
        List<Integer> from = options.has("c")
                ? IntStream.range(0, BYTE_VALUES)
                        .filter(value -> !isListed.contains(value))
                        .boxed()
                        .toList()
                : listed;
        List<Integer> to = sets.size() > 1 ? expand(sets.get(1), context) : from;
        if (to.isEmpty() && !from.isEmpty()) {
            throw new Options.UsageException("when not truncating set1, string2 must be non-empty");
        }
        int[] mapping = IntStream.range(0, BYTE_VALUES).toArray();
        for (int index = 0; index < from.size(); index++) {
            mapping[from.get(index)] = deletes ? -1 : to.get(Math.min(index, to.size() - 1));
        }
        int previous = context.state(Previous.class).map(Previous::value).orElse(-1);
        java.io.ByteArrayOutputStream out = new java.io.ByteArrayOutputStream();
        boolean[] isSqueezed = new boolean[BYTE_VALUES];
        to.forEach(value -> isSqueezed[value] = options.has("s"));
        Bytes input = context.stdin().readSome();
        context.charge(10L * input.size());
        for (byte value : input.toArray()) {
            int mapped = mapping[value & 0xFF];
            if (mapped >= 0 && !(mapped == previous && isSqueezed[mapped])) {
                out.write(mapped);
                previous = mapped;
            }
        }
        context.stdout().write(Bytes.copyOf(out.toByteArray()));
        return context.stdin().isAtEnd() ? Step.exit(0) : Step.await(Wait.input(), new Previous(previous));
    }

    private static List<Integer> expand(String set, Context context) {
        // Each range and class looks through the set again.
        context.charge(10_000 + set.length() * (300L + set.length() / 4));
        Bytes bytes =
                Text.encode(Escapes.FORMAT.apply(set.replace("\\-", "\\055")).text(), context);
        String text = new String(bytes.toArray(), java.nio.charset.StandardCharsets.ISO_8859_1);
        List<Integer> values = new ArrayList<>();
        for (int index = 0; index < text.length(); index++) {
            int classEnd = text.startsWith("[:", index) ? text.indexOf(":]", index + 2) : -1;
            if (classEnd > 0) {
                String name = text.substring(index + 2, classEnd);
                CharMatcher members = CharacterClasses.named(name)
                        .orElseThrow(() -> new Options.UsageException("invalid character class '" + name + "'"));
                IntStream.range(0, BYTE_VALUES)
                        .filter(value -> members.matches((char) value))
                        .forEach(values::add);
                index = classEnd + 1;
            } else if (index + 2 < text.length()
                    && text.charAt(index + 1) == '-'
                    && !set.contains(text.charAt(index) + "\\-")) {
                if (text.charAt(index) > text.charAt(index + 2)) {
                    throw new Options.UsageException("range-endpoints of '" + text.substring(index, index + 3)
                            + "' are in reverse collating sequence order");
                }
                IntStream.rangeClosed(text.charAt(index), text.charAt(index + 2))
                        .forEach(values::add);
                index += 2;
            } else {
                values.add((int) text.charAt(index));
            }
            if (values.size() > MAX_SET_LENGTH) {
                throw new Options.UsageException("a set has at most " + MAX_SET_LENGTH + " characters");
            }
        }
        return values;
    }
}
