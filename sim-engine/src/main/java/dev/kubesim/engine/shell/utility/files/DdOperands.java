package dev.kubesim.engine.shell.utility.files;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.math.LongMath;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.RealTool;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/**
 * What {@code dd} has been asked for. Amounts are in bytes.
 *
 * @param limit {@link Long#MAX_VALUE} for all there is
 * @param flags those of {@code conv}, {@code iflag} and {@code oflag} together
 */
record DdOperands(
        Optional<String> input,
        Optional<String> output,
        long block,
        long limit,
        long skip,
        long seek,
        List<String> flags,
        String status) {
    static final int DEFAULT_BLOCK = 512;

    private static final ImmutableSet<String> KEYS = ImmutableSet.of(
            "if", "of", "bs", "count", "skip", "seek", "conv", "iflag", "oflag", "status", "ibs", "obs", "cbs");
    private static final ImmutableSet<String> FLAGS = ImmutableSet.of(
            "conv=notrunc",
            "conv=noerror",
            "conv=fsync",
            "conv=fdatasync",
            "iflag=fullblock",
            "iflag=direct",
            "oflag=direct",
            "oflag=sync",
            "oflag=dsync",
            "oflag=append");

    static DdOperands parse(Context context, List<String> operands) {
        Map<String, String> given = new TreeMap<>();
        List<String> flags = new ArrayList<>();
        for (String operand : operands) {
            List<String> parts = Splitter.on('=').limit(2).splitToList(operand);
            String key = parts.get(0);
            if (parts.size() == 1 || !KEYS.contains(key)) {
                throw RealTool.of(context).misuse("unrecognized operand '" + operand + "'");
            }
            given.put(key, parts.get(1));
            if (key.equals("conv") || key.endsWith("flag") || (key.endsWith("bs") && !key.equals("bs"))) {
                Splitter.on(',').split(parts.get(1)).forEach(flag -> flags.add(key + "=" + flag));
            }
        }
        flags.stream().filter(flag -> !FLAGS.contains(flag)).findFirst().ifPresent(flag -> {
            throw new NotSimulatedException(flag + " is not simulated");
        });
        String status = given.getOrDefault("status", "");
        if (!List.of("", "none", "noxfer").contains(status) && (context.isApplet() || !status.equals("progress"))) {
            throw context.isApplet()
                    ? new BadInputException("invalid argument '" + status + "' to 'status'")
                    : RealTool.of(context).misuse("invalid status level: '" + status + "'");
        }
        long block = given.containsKey("bs") ? number(context, given.get("bs")) : DEFAULT_BLOCK;
        if (block == 0) {
            throw new BadInputException(
                    context.isApplet() ? "number 0 is not in 1..9223372036854775807 range" : "invalid number: '0'");
        }
        ToLongFunction<String> bytesOf =
                key -> LongMath.saturatedMultiply(block, number(context, given.getOrDefault(key, "0")));
        return new DdOperands(
                Optional.ofNullable(given.get("if")),
                Optional.ofNullable(given.get("of")),
                block,
                given.containsKey("count") ? bytesOf.applyAsLong("count") : Long.MAX_VALUE,
                bytesOf.applyAsLong("skip"),
                bytesOf.applyAsLong("seek"),
                flags,
                status);
    }

    /** Only {@code k} may be in lower case. */
    private static long number(Context context, String text) {
        try {
            if (CharMatcher.anyOf("mgt").matchesNoneOf(text)) {
                return text.endsWith("b")
                        ? LongMath.saturatedMultiply(
                                512, Numbers.size(CharMatcher.is('b').trimTrailingFrom(text)))
                        : Numbers.size(text);
            }
        } catch (Options.UsageException e) {
            // It is refused below, in dd's own words.
        }
        throw new BadInputException("invalid number" + (context.isApplet() ? "" : ":") + " '" + text + "'");
    }
}
