package dev.kubesim.engine.shell.utility.awk;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.syntax.Names;
import dev.kubesim.engine.shell.text.Escapes;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

public final class Awk extends Utility {
    private static final ImmutableMap<String, String> DEFAULTS = ImmutableMap.of(
            "FS", " ", "OFS", " ", "RS", "\n", "ORS", "\n", "SUBSEP", "\034", "OFMT", "%.6g", "NR", "0", "FNR", "0");

    public Awk() {
        super("awk", "Scan lines and work on their fields", "+f|file= F|field-separator= v|assign=");
    }

    @Override
    public List<Class<?>> states() {
        return List.of(AwkRun.Memory.class);
    }

    @Override
    protected int troubleExitCode() {
        return 2;
    }

    @Override
    protected Step run(Context context, Options options) {
        List<String> operands = options.has("f")
                ? options.operands()
                : options.operands(1).stream().skip(1).toList();
        AwkRun.Memory memory = context.state(AwkRun.Memory.class).orElseGet(() -> {
            AwkRun.Memory fresh = new AwkRun.Memory();
            fresh.program = options.value("f")
                    .map(file -> readText(context, file))
                    .orElseGet(() -> options.operands().get(0));
            DEFAULTS.forEach((name, value) -> fresh.globals.cell(name).value = Value.ofInput(value));
            fresh.globals.cell("ENVIRON").elements =
                    new TreeMap<>(Maps.transformValues(context.environment(), Value::ofInput));
            options.value("F")
                    .ifPresent(separator -> assign("FS=" + (separator.equals("t") ? "\t" : separator), fresh.globals));
            Stream.concat(options.values("v").stream(), operands.stream().filter(Awk::isAssignment))
                    .forEach(word -> assign(word, fresh.globals));
            return fresh;
        });
        return new AwkRun(
                        memory,
                        orStdin(operands.stream()
                                .filter(word -> !isAssignment(word))
                                .toList()),
                        context)
                .run();
    }

    private static boolean isAssignment(String word) {
        return word.contains("=") && Names.isName(word.substring(0, word.indexOf('=')));
    }

    private static void assign(String word, Globals globals) {
        if (!isAssignment(word)) {
            throw new Options.UsageException("improper assignment: -v " + word);
        }
        int equals = word.indexOf('=');
        globals.cell(word.substring(0, equals)).value =
                Value.ofInput(Escapes.FORMAT.apply(word.substring(equals + 1)).text());
    }
}
