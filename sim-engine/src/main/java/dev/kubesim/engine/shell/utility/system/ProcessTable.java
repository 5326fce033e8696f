package dev.kubesim.engine.shell.utility.system;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.shell.files.Accounts;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.VisibleProcess;
import dev.kubesim.engine.shell.text.Strftime;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** The columns that {@code ps} can show, as BusyBox and procps lay them out. */
final class ProcessTable {
    record Column(String key, String header, int width, boolean isRightAligned) {}

    /** Each is "KEYS HEADER WIDTH", with a minus before the width of one that is aligned to the left. */
    private static final ImmutableMap<String, Column> OF_BUSYBOX = parse("""
            user USER -8;group GROUP -8;comm COMMAND -16;args COMMAND -2048;pid PID 5;ppid PPID 5;pgid PGID 5;etime ELAPSED 7
            nice NI 5;rgroup RGROUP -8;ruser RUSER -8;time TIME 5;tty TT -6;vsz VSZ 4;sid SID 5;stat STAT -4;rss RSS 4""");

    private static final ImmutableMap<String, Column> OF_PROCPS = parse("""
            pid PID 7;ppid PPID 7;pgid PGID 7;sid SID 7;user,euser,uname USER -8;ruser RUSER -8;uid UID 5;gid GID 5;group GROUP -8
            rgroup RGROUP -8;comm,ucomm COMMAND -15;ucmd CMD -15;cmd CMD -27;args,command COMMAND -27;stat STAT -4;s,state S -1
            rss RSS 5;vsz VSZ 6;tty,tt TT -8;tname TTY -8;time,cputime TIME 8;bsdtime TIME 6;etime ELAPSED 11;etimes ELAPSED 7
            pcpu,%cpu %CPU 4;pmem,%mem %MEM 4;nice,ni NI 3;c C 2;stime STIME -5;start_time START -5;f F -1;pri PRI 3;addr ADDR -4;sz SZ 2;wchan WCHAN -6""");

    private final Context context;
    private final Accounts accounts;
    private final long memoryBytes;

    ProcessTable(Context context) {
        this.context = context;
        this.accounts = Accounts.of(context.files());
        this.memoryBytes = Math.max(1, context.place().memoryBytes());
    }

    /** @param format such as {@code pid,comm=NAME} */
    List<Column> columns(String format) {
        ImmutableMap<String, Column> known = context.isApplet() ? OF_BUSYBOX : OF_PROCPS;
        List<Column> columns = new ArrayList<>();
        for (String item :
                Splitter.on(CharMatcher.anyOf(", ")).omitEmptyStrings().split(format)) {
            List<String> parts = Splitter.on('=').limit(2).splitToList(item);
            Column column = known.get(parts.get(0));
            if (column == null && context.isApplet()) {
                throw new BadInputException(
                        "bad -o argument '" + item + "', supported arguments: " + String.join(",", known.keySet()));
            } else if (column == null) {
                throw new NotSimulatedException("the column \"" + parts.get(0) + "\" is not simulated; these are: "
                        + String.join(" ", known.keySet()));
            }
            String header = parts.size() > 1 ? parts.get(1) : column.header();
            boolean takesHeadersWidth = context.isApplet() && parts.size() > 1 && !header.isEmpty();
            columns.add(new Column(
                    column.key(),
                    header,
                    takesHeadersWidth ? header.length() : Math.max(column.width(), header.length()),
                    column.isRightAligned()));
        }
        return columns;
    }

    String headers(List<Column> columns) {
        return line(columns, Column::header, !context.isApplet());
    }

    String row(List<Column> columns, VisibleProcess process) {
        return line(columns, column -> value(column, process), true);
    }

    String value(String key, VisibleProcess process) {
        long cpuSeconds = process.isBusy() ? (context.now() - process.startMillis()) / 1000 : 0;
        long ageSeconds = (context.now() - process.startMillis()) / 1000;
        return switch (key) {
            case "pid", "pgid", "sid" -> Integer.toString(process.pid());
            case "ppid" -> Integer.toString(process.parentPid());
            case "user", "ruser" -> accounts.userName(process.user().uid());
            case "group", "rgroup" -> accounts.groupName(process.user().gid());
            case "uid" -> Integer.toString(process.user().uid());
            case "gid" -> Integer.toString(process.user().gid());
            case "comm", "ucmd" -> process.name();
            case "args", "cmd" ->
                process.stateLetter().equals("Z")
                        ? process.commandLine() + (context.isApplet() ? "" : " <defunct>")
                        : (context.isApplet() && !startsWithName(process) ? "{" + process.name() + "} " : "")
                                + process.commandLine();
            case "s" -> process.stateLetter();
            case "stat" ->
                process.stateLetter()
                        + List.of("<", "", "N")
                                .get(1 + Integer.signum(process.allowances().niceness()));
            case "rss" -> kilobytes(process.residentBytes());
            case "vsz" -> kilobytes(process.virtualBytes());
            case "sz" -> Long.toString(process.virtualBytes() >> 12);
            case "tty", "tname" -> process.terminal();
            case "time" -> context.isApplet() ? minutes(cpuSeconds) : hours(cpuSeconds);
            case "bsdtime" -> minutes(cpuSeconds);
            case "etime" ->
                context.isApplet() ? minutes(ageSeconds) : hours(ageSeconds).substring(ageSeconds < 3600 ? 3 : 0);
            case "etimes" -> Long.toString(ageSeconds);
            case "pcpu" -> process.isBusy() ? "99.9" : "0.0";
            case "c" -> process.isBusy() ? "99" : "0";
            case "pmem" ->
                String.format(Locale.ROOT, "%.1f", 100.0 * (double) process.residentBytes() / (double) memoryBytes);
            case "stime", "start_time" -> Strftime.format("%H:%M", process.startMillis(), context);
            case "f" -> "4";
            case "pri" -> "80";
            case "nice" -> Integer.toString(process.allowances().niceness());
            default -> "-";
        };
    }

    private String value(Column column, VisibleProcess process) {
        String value = value(column.key(), process);
        boolean isLongName = !context.isApplet() && column.key().endsWith("user") && value.length() > column.width();
        return isLongName ? Texts.truncate(value, column.width() - 1, "") + "+" : value;
    }

    private String line(List<Column> columns, Function<Column, String> cell, boolean aligns) {
        StringBuilder line = new StringBuilder();
        for (int index = 0; index < columns.size(); index++) {
            Column column = columns.get(index);
            String text = cell.apply(column);
            boolean isWhole = column.isRightAligned() || (index == columns.size() - 1 && !context.isApplet());
            text = isWhole ? text : Texts.truncate(text, column.width(), "");
            context.charge(500 + 5L * (text.length() + column.width()));
            line.append(
                            aligns && column.isRightAligned()
                                    ? Strings.padStart(text, column.width(), ' ')
                                    : Strings.padEnd(text, column.width(), ' '))
                    .append(' ');
        }
        return line.toString().stripTrailing();
    }

    private static boolean startsWithName(VisibleProcess process) {
        return FilePaths.name(Splitter.on(' ')
                        .splitToStream(process.commandLine())
                        .findFirst()
                        .orElseThrow())
                .startsWith(process.name());
    }

    /** BusyBox has four characters for it. */
    private String kilobytes(long bytes) {
        return context.isApplet() && bytes >= 10_000 << 10
                ? (bytes >= 1000 << 20 ? (bytes >> 30) + "g" : (bytes >> 20) + "m")
                : Long.toString(bytes >> 10);
    }

    private static String minutes(long seconds) {
        return String.format(Locale.ROOT, "%d:%02d", seconds / 60, seconds % 60);
    }

    private static String hours(long seconds) {
        return String.format(Locale.ROOT, "%02d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }

    private static ImmutableMap<String, Column> parse(String table) {
        ImmutableMap.Builder<String, Column> columns = ImmutableMap.builder();
        for (String row : Splitter.on(CharMatcher.anyOf(";\n")).split(table)) {
            List<String> words = Splitter.on(' ').splitToList(row);
            List<String> keys = Splitter.on(',').splitToList(words.get(0));
            int width = Integer.parseInt(words.get(2));
            keys.forEach(key -> columns.put(key, new Column(keys.get(0), words.get(1), Math.abs(width), width > 0)));
        }
        return columns.buildOrThrow();
    }
}
