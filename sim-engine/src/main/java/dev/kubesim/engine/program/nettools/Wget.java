package dev.kubesim.engine.program.nettools;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.kubesim.engine.network.Url;
import dev.kubesim.engine.program.client.Request;
import dev.kubesim.engine.program.client.Result;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.program.client.Transfer;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Optional;

/** BusyBox's wget, which follows redirects, checks no certificate and tries once. */
final class Wget {
    private static final String OPTIONS = "q|quiet O|output-document= P|directory-prefix= S|server-response T|timeout="
            + " t|tries= U|user-agent= spider header= post-data= no-check-certificate no-verbose c|continue";

    private static final long DEFAULT_TIMEOUT_MILLIS = 900_000;

    private final Station station;
    private final Context context;
    private final Options options;

    Wget(Station station) {
        this.station = station;
        this.context = station.context();
        this.options = new Options(OPTIONS, context.arguments());
    }

    Step run() {
        List<String> urls = options.operands(1);
        Downloads state = context.state(Downloads.class).orElseGet(Downloads::new);
        while (state.index < urls.size()) {
            Transfer transfer = state.transfer != null ? state.transfer : open(Url.parse(urls.get(state.index)));
            state.transfer = transfer;
            Optional<Result> result = transfer.advance(station, request());
            if (result.isEmpty()) {
                return Step.await(transfer.next(station), state);
            }
            conclude(state, transfer.url(), result.get());
        }
        return Step.exit(0);
    }

    private Transfer open(Url url) {
        if (!url.isHttp()) {
            throw new BadInputException("not an http or ftp url: " + url);
        }
        return Transfer.to(url, context.now());
    }

    private Request request() {
        List<String> headers =
                Lists.newArrayList("User-Agent: " + options.value("U").orElse("Wget"));
        headers.addAll(options.values("header"));
        long timeout = Station.millis(options, "T", DEFAULT_TIMEOUT_MILLIS);
        return new Request(
                Request.Purpose.HTTP,
                options.has("post-data") ? "POST" : "GET",
                headers,
                Text.encode(options.value("post-data").orElse(""), context),
                Request.Trust.ANY,
                timeout,
                timeout,
                ImmutableMap.of());
    }

    private void conclude(Downloads state, Url url, Result result) {
        if (!result.ip().isEmpty()) {
            note("Connecting to " + url.authority() + " (" + result.ip() + ":" + url.port() + ")");
        }
        if (options.has("S")) {
            result.head().forEach(line -> context.stderr().println("  " + line));
        }
        if (result.redirect().isPresent() && state.redirects++ < Downloads.MAX_REDIRECTS) {
            state.transfer = open(url.follow(result.redirect().get()));
            return;
        } else if (!result.isAnswered() || result.status() >= 300) {
            throw new BadInputException(complaint(url, result));
        }
        if (options.has("spider")) {
            note("remote file exists");
        } else {
            save(url, result);
        }
        state.finishOne(0);
    }

    private static String complaint(Url url, Result result) {
        return switch (result.ending()) {
            case DONE, CUT_SHORT, BAD_CHUNK ->
                result.redirect().isPresent()
                        ? "too many redirections"
                        : "server returned error: " + result.head().get(0);
            case UNKNOWN_HOST -> "bad address '" + url.authority() + "'";
            case REFUSED -> "can't connect to remote host (" + result.ip() + "): Connection refused";
            case CONNECT_TIMEOUT, ANSWER_TIMEOUT -> "download timed out";
            case NOT_TLS, UNTRUSTED, NO_ANSWER -> "error getting response: Connection reset by peer";
        };
    }

    private void save(Url url, Result result) {
        String name = options.value("O")
                .orElse(options.value("P").map(directory -> directory + "/").orElse("") + Downloads.fileName(url));
        if (!options.has("O") && !options.has("c") && context.files().exists(name)) {
            throw new BadInputException("can't open '" + name + "': File exists");
        }
        note(name.equals("-") ? "writing to stdout" : "saving to '" + name + "'");
        Downloads.save(context, name, result.body());
        if (result.ending() != Result.Ending.DONE) {
            throw new BadInputException(
                    result.ending() == Result.Ending.CUT_SHORT ? "connection closed prematurely" : "bad chunk length");
        }
        note(name.equals("-") ? "written to stdout" : "'" + name + "' saved");
    }

    private void note(String line) {
        if (!options.has("q")) {
            context.stderr().println(line);
        }
    }
}
