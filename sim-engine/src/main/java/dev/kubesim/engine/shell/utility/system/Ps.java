package dev.kubesim.engine.shell.utility.system;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.VisibleProcess;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;
import java.util.stream.Stream;

/** BusyBox's lists every process, whatever it is asked. That of procps takes both Unix's options and BSD's. */
final class Ps extends Utility {
    private static final String BSD = "--bsd=";

    Ps() {
        super("ps", "List processes", "a d e|A f l w o|format= p|pid= u|U|user= C= ppid= no-headers|no-heading bsd=");
    }

    /** A first word without a dash holds BSD's letters, and so does the customary {@code -aux}. */
    @Override
    protected List<String> normalize(Context context, List<String> arguments) {
        String first = arguments.isEmpty() ? "-" : arguments.get(0);
        String letters = CharMatcher.is('-').trimLeadingFrom(first);
        if (context.isApplet()
                || (first.startsWith("-")
                        && !(letters.contains("x") && CharMatcher.anyOf("auxwf").matchesAllOf(letters)))) {
            return arguments;
        }
        List<String> spelled = Ints.tryParse(first) != null
                ? List.of(BSD, "-p", first)
                : first.endsWith("o") ? List.of(BSD + letters, "-o") : List.of(BSD + letters);
        return Stream.concat(spelled.stream(), arguments.stream().skip(1)).toList();
    }

    @Override
    protected Step run(Context context, Options options) {
        if (!context.isApplet()
                && !(options.operands().isEmpty()
                        && CharMatcher.anyOf("auxwof")
                                .matchesAllOf(options.value("bsd").orElse("")))) {
            throw new NotSimulatedException("these options are not simulated; use aux, -ef, -p or -o");
        }
        ProcessTable table = new ProcessTable(context);
        List<ProcessTable.Column> columns = table.columns(format(context, options));
        if (!options.has("no-headers")
                && columns.stream().anyMatch(column -> !column.header().isEmpty())) {
            context.stdout().println(table.headers(columns));
        }
        List<VisibleProcess> chosen = context.namespace().all().stream()
                .filter(process -> context.isApplet() || isChosen(process, options, table, context))
                .toList();
        chosen.forEach(process -> context.stdout().println(table.row(columns, process)));
        return Step.exit(chosen.isEmpty() ? 1 : 0);
    }

    private static String format(Context context, Options options) {
        if (options.has("o")) {
            return String.join(",", options.values("o"));
        } else if (context.isApplet()) {
            return "pid,user,time,args";
        } else if (options.has("bsd")) {
            return options.value("bsd").orElseThrow().contains("u")
                    ? "user,pid,pcpu,pmem,vsz,rss,tname,stat,start_time,bsdtime,args"
                    : "pid,tname,stat,bsdtime,args";
        } else if (options.has("l")) {
            return options.has("f")
                    ? "f,s,user=UID,pid,ppid,c,pri,ni,addr,sz,wchan,stime,tname,time,cmd"
                    : "f,s,uid,pid,ppid,c,pri,ni,addr,sz,wchan,tname,time,ucmd";
        }
        return options.has("f") ? "user=UID,pid,ppid,c,stime,tname,time,cmd" : "pid,tname,time,ucmd";
    }

    private static boolean isChosen(VisibleProcess process, Options options, ProcessTable table, Context context) {
        if (options.has("e")
                || options.has("a")
                || options.has("d")
                || options.value("bsd").orElse("").contains("a")) {
            return true;
        } else if (Stream.of("p", "ppid", "u", "C").noneMatch(options::has)) {
            boolean isHere = context.tty()
                    .map(tty -> tty.path().endsWith(process.terminal()))
                    .orElse(true);
            return process.user().uid() == context.user().uid()
                    && (isHere || options.value("bsd").orElse("").contains("x"));
        }
        return ImmutableListMultimap.of("p", "pid", "ppid", "ppid", "u", "user", "u", "uid", "C", "comm")
                .entries()
                .stream()
                .anyMatch(test -> lists(options, test.getKey(), table.value(test.getValue(), process), context));
    }

    /** Whether the value is among those of an option, which are separated by commas. */
    static boolean lists(Options options, String option, String value, Context context) {
        String given = String.join(",", options.values(option));
        context.charge(100 + 10L * given.length());
        return Splitter.on(CharMatcher.anyOf(", ")).splitToStream(given).anyMatch(value::equals);
    }
}
