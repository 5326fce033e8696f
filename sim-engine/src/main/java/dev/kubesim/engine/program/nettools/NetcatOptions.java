package dev.kubesim.engine.program.nettools;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.network.Url;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.shell.process.BareUsage;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.RealTool;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What nc's command line asks for. BusyBox's and OpenBSD's differ in how they take a port, and in when they end.
 *
 * @param command what follows -e
 */
record NetcatOptions(boolean isBusyBox, Options all, List<String> command) {
    private static final String OPTIONS = "z v n u w= l k p= s=";
    static final String OF_OPENBSD = OPTIONS + " q= N d 4";
    private static final Pattern BEFORE_COMMAND = Pattern.compile("-[nuvlkz]*e");

    /** The terminal's speaks as BusyBox's, and takes the options of both. */
    static NetcatOptions of(Station station) {
        Context context = station.context();
        List<String> arguments = context.arguments();
        int last = context.isApplet() ? Iterables.indexOf(arguments, BEFORE_COMMAND.asMatchPredicate()::test) : -1;
        List<String> own = new ArrayList<>(last < 0 ? arguments : arguments.subList(0, last));
        if (last >= 0 && arguments.get(last).length() > 2) {
            own.add(arguments.get(last).replace("e", ""));
        }
        if (own.isEmpty() && !station.isBusyBox()) {
            throw new BareUsage(RealTool.of("nc", false).row().string("advice"));
        }
        Options all = RealTool.of("nc", context.isApplet()).parse(context.isApplet() ? OPTIONS : OF_OPENBSD, own);
        all.value("w")
                .filter(text -> !station.isBusyBox() && Ints.tryParse(text) == null)
                .ifPresent(text -> {
                    throw new BadInputException("timeout invalid: " + text);
                });
        if (all.has("u") && !(all.has("z") && !all.has("l"))) {
            throw new NotSimulatedException("UDP is not simulated, but for trying a port with -zu");
        }
        return new NetcatOptions(
                station.isBusyBox(), all, last < 0 ? List.of() : arguments.subList(last + 1, arguments.size()));
    }

    boolean has(String option) {
        return all.has(option);
    }

    long patienceMillis() {
        return Station.millis(all, "w", Station.FOR_EVER);
    }

    /** Whether the peer is told when the input ends. */
    boolean passesEnd() {
        return isBusyBox || has("N") || has("q");
    }

    Url target() {
        List<String> operands = all.operands(1, 2);
        List<String> parts =
                operands.size() == 1 && isBusyBox ? Splitter.on(':').limit(2).splitToList(operands.get(0)) : operands;
        if (parts.size() == 1 && !isBusyBox) {
            throw new BadInputException("missing port number");
        }
        return new Url(has("u") ? "udp" : "tcp", "", parts.get(0), parts.size() == 1 ? 0 : port(parts.get(1)), "/");
    }

    int port(String text) {
        if (!isBusyBox && text.matches("\\d+-\\d+")) {
            throw new NotSimulatedException("a range of ports is not simulated");
        }
        return Numbers.port(text)
                .orElseThrow(() -> new BadInputException(
                        isBusyBox
                                ? "bad port '" + text + "'"
                                : "port number " + (Ints.tryParse(text) == null ? "invalid: " : "too large: ") + text));
    }
}
