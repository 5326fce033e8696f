package dev.kubesim.engine.shell.utility.filters;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Texts;
import java.util.Base64;

final class Base64Codec extends Utility {
    private static final CharMatcher ALPHABET = CharMatcher.inRange('A', 'Z')
            .or(CharMatcher.inRange('a', 'z'))
            .or(CharMatcher.inRange('0', '9'))
            .or(CharMatcher.anyOf("+/"));
    private static final CharMatcher SIGNIFICANT = ALPHABET.or(CharMatcher.is('='));

    Base64Codec() {
        super("base64", "Encode or decode base64", "d|D|decode i|ignore-garbage w|wrap=");
    }

    @Override
    protected Step run(Context context, Options options) {
        Bytes input = readBytes(context, orStdin(options.operands(0, 1)).get(0));
        int width = options.count("w", 76);
        context.charge(input.size() * (options.has("d") ? 15L : 6 + 60 / Math.max(1, width == 0 ? 76 : width)));
        if (options.has("d")) {
            String text = options.has("i") || context.isApplet()
                    ? SIGNIFICANT.retainFrom(input.text())
                    : input.text().replace("\n", "");
            decode(context.isApplet() ? withoutLostGroup(text, input.text()) : text, context);
        } else if (width == 0 || input.isEmpty()) {
            context.stdout().print(Base64.getEncoder().encodeToString(input.toArray()));
        } else {
            Texts.pieces(Base64.getEncoder().encodeToString(input.toArray()), width)
                    .forEach(context.stdout()::println);
        }
        return Step.exit(0);
    }

    /** BusyBox carries a short group over a line's end as so many last characters, so rubbish there makes it vanish unseen. */
    private static String withoutLostGroup(String text, String input) {
        int left = text.length() % 4;
        int lineEnd = input.length() - 1;
        return input.endsWith("\n")
                        && SIGNIFICANT
                                .or(CharMatcher.whitespace())
                                .matchesNoneOf(input.substring(lineEnd - left, lineEnd))
                ? text.substring(0, text.length() - left)
                : text;
    }

    /** Writes what it can decode before it complains, and goes on after padding: several values may be joined. */
    private static void decode(String text, Context context) {
        for (int start = 0; start < text.length(); ) {
            int end = ALPHABET.negate().indexIn(text, start);
            int length = (end < 0 ? text.length() : end) - start;
            String padding = "=".repeat((4 - length % 4) % 4);
            boolean isWhole = length % 4 != 1 && text.startsWith(padding, start + length);
            // BusyBox drops the whole of a last group that is cut short.
            int dropped = !isWhole && (context.isApplet() || length % 4 == 1) ? length % 4 : 0;
            context.stdout()
                    .write(Bytes.copyOf(Base64.getDecoder().decode(text.substring(start, start + length - dropped))));
            if (length == 0 || !isWhole) {
                throw new BadInputException("invalid input");
            }
            start += length + padding.length();
        }
    }
}
