package dev.kubesim.engine.shell.utility.files;

import com.google.common.math.LongMath;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Descriptors;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

final class Dd extends Utility {
    private static final List<String> OPERANDS = List.of("if", "of", "bs", "count", "status");

    @Stored("dd")
    private record Copying(int input, int output, long copied) {}

    Dd() {
        super("dd", "Copy bytes: if=, of=, bs=, count=, status=none", "");
    }

    @Override
    protected Step run(Context context, Options options) {
        Map<String, String> settings = settings(options);
        long blockBytes = Math.max(1, Numbers.size(settings.getOrDefault("bs", "512")));
        long limit = settings.containsKey("count")
                ? LongMath.saturatedMultiply(blockBytes, Numbers.size(settings.get("count")))
                : Long.MAX_VALUE;
        Descriptors table = context.descriptors();
        Copying before = context.state(Copying.class)
                .orElseGet(() -> new Copying(
                        settings.containsKey("if") ? table.openForReading(settings.get("if")) : 0,
                        settings.containsKey("of") ? table.openForWriting(settings.get("of"), false) : 1,
                        0));
        Bytes bytes = table.input(before.input()).read((int) Math.min(Integer.MAX_VALUE, limit - before.copied()));
        table.output(before.output()).write(bytes);
        long copied = before.copied() + bytes.size();
        if (copied < limit && !table.input(before.input()).isAtEnd()) {
            return Step.await(
                    Wait.input(before.input(), Wait.Need.SOME), new Copying(before.input(), before.output(), copied));
        }
        String records = copied / blockBytes + (copied % blockBytes == 0 ? "+0" : "+1") + " records ";
        context.stderr()
                .print(
                        "none".equals(settings.get("status"))
                                ? ""
                                : records + "in\n" + records + "out\n" + copied + " bytes copied\n");
        return Step.exit(0);
    }

    private static Map<String, String> settings(Options options) {
        Map<String, String> settings = new TreeMap<>();
        for (String operand : options.operands()) {
            String key = operand.substring(0, Math.max(0, operand.indexOf('=')));
            if (!OPERANDS.contains(key)) {
                throw new Options.UsageException("unrecognized operand '" + operand + "'");
            }
            settings.put(key, operand.substring(key.length() + 1));
        }
        return settings;
    }
}
