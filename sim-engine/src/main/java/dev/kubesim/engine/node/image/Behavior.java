package dev.kubesim.engine.node.image;

import com.google.common.collect.ImmutableSortedMap;
import com.google.re2j.Pattern;
import dev.kubesim.engine.text.Memo;
import dev.kubesim.engine.text.Regexes;
import dev.kubesim.engine.text.Work;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a program runs. It is either a shell script, or a life in stages: it checks its needs, logs, takes
 * time to start, listens, and ends by itself or on SIGTERM. docs/images.md describes each field.
 *
 * @param name by which a running container knows it, so it is unique in its program; "" for a script
 * @param when matched against the arguments, joined by spaces; null for always
 * @param configuration files, and folders of files, that are read at the start
 * @param notice what it says at its start, if it only pretends; otherwise ""
 * @param noticeIfMounted limits the notice to a container with a mount at such a path
 * @param configuredRoutes finds routes in the configuration: a path, a status and a body
 */
public record Behavior(
        String name,
        @Nullable Pattern when,
        String script,
        List<String> configuration,
        @Nullable Pattern configuredRoutes,
        ImmutableSortedMap<String, Parameter> parameters,
        List<Need> needs,
        Template logs,
        Template startSeconds,
        Template readyLogs,
        List<Port> ports,
        Use use,
        @Nullable Ending exit,
        @Nullable Ending stop,
        String notice,
        @Nullable Pattern noticeIfMounted) {
    /** The registered name of the one program that acts out all behaviours. */
    public static final String PROGRAM = "image-program";

    /** The name of one that is given none. */
    static final String MAIN = "main";

    private static final int MAX_EXIT_CODE = 255;
    private static final int MAX_REQUEST_MILLIS = 3_600_000;

    /** A value that is taken from the first source that has it: the arguments, a variable, the configuration. */
    public record Parameter(
            @Nullable Pattern argument,
            String variable,
            @Nullable Pattern configured,
            Template otherwise) {}

    /** What must hold for the program to start. Otherwise it logs the message and exits. */
    public record Need(
            List<String> anyVariable,
            Template file,
            Template writable,
            Template reachable,
            Template message,
            int exitCode) {}

    /** A port that it listens on. The number "*" stands for every port, and an empty one for none. */
    public record Port(
            Template number, Template address, Protocol protocol, Tls tls, List<Route> routes, Template accessLog) {
        /** One that does not say takes it on 443 and its kin, such as 6443 and 8443, and on the 10250 of webhooks. */
        public boolean speaksTls(int bound) {
            return tls == Tls.UNSAID ? bound % 1000 == 443 || bound == 10250 : tls == Tls.ONLY;
        }
    }

    /** Whether a port takes TLS. */
    public enum Tls {
        ONLY,
        NEVER,
        /** It takes plain requests, and on the usual ports TLS as well. */
        UNSAID
    }

    /** What a port speaks. */
    public enum Protocol {
        HTTP,
        TCP,
        GRPC
    }

    /**
     * An answer to the paths that start with {@code path}, from {@code afterSeconds} after the program began to listen.
     *
     * @param path "=/a" stands for that path alone
     * @param methods if not empty, the only ones that it answers
     * @param reachable a "host:port" without which the route does not apply
     * @param files a folder to serve in place of the body
     * @param notice given for each request, and answered in place of the body; otherwise ""
     */
    public record Route(
            String path,
            List<String> methods,
            Template afterSeconds,
            Template reachable,
            int status,
            Template body,
            Template files,
            String notice) {}

    /** Quantities, except the milliseconds that one request takes of a core, and the least that it takes in all. */
    public record Use(
            Template cpu, Template memory, Template leakPerSecond, int cpuMillisPerRequest, int latencyMillis) {}

    /** How a program ends: by itself some time after it is ready, or some time after SIGTERM. */
    public record Ending(Template afterSeconds, int code, Template logs) {}

    public boolean isScript() {
        return !script.isEmpty();
    }

    private static final int MAX_REMEMBERED_LENGTH = 1024;

    /** Every replica starts its program with the same arguments. */
    private static final Memo<Trial, Boolean> APPLIES = new Memo<>(
            251,
            trial -> trial.when().matcher(trial.arguments()).find(),
            (trial, applies) -> trial.arguments().length() <= MAX_REMEMBERED_LENGTH);

    private record Trial(com.google.re2j.Pattern when, String arguments) {}

    boolean appliesTo(String arguments, Work work) {
        work.charge(when == null ? 0 : Regexes.nanosToSearch(when, arguments));
        return when == null || APPLIES.apply(new Trial(when, arguments));
    }

    /** An image's own, which is its program's only one. */
    static Behavior readMain(Fields fields) {
        return read(fields, MAIN);
    }

    /** One of a shared program's. */
    static Behavior readNamed(Fields fields) {
        return read(fields, fields.text("name", MAIN));
    }

    private static Behavior read(Fields fields, String name) {
        return new Behavior(
                fields.text("script", "").isEmpty() ? name : "",
                fields.pattern("when", 0),
                fields.text("script", ""),
                fields.texts("configuration"),
                fields.pattern("configuredRoutes", 3),
                fields.map("parameters", (all, key) -> all.object(key, Behavior::readParameter)),
                fields.objects("needs", Behavior::readNeed),
                fields.template("logs", ""),
                amount(fields, "startSeconds", "0"),
                fields.template("readyLogs", ""),
                fields.objects("ports", Behavior::readPort),
                new Use(
                        amount(fields, "cpu", "1m"),
                        amount(fields, "memory", "4Mi"),
                        amount(fields, "leakPerSecond", "0"),
                        fields.number("cpuMillisPerRequest", 1, MAX_REQUEST_MILLIS),
                        fields.number("latencyMillis", 1, MAX_REQUEST_MILLIS)),
                fields.has("exit") ? fields.object("exit", Behavior::readEnding) : null,
                fields.has("stop") ? fields.object("stop", Behavior::readEnding) : null,
                fields.text("notice", ""),
                fields.pattern("noticeIfMounted", 0));
    }

    private static Parameter readParameter(Fields fields) {
        return new Parameter(
                fields.pattern("argument", 1),
                fields.text("variable", ""),
                fields.pattern("configured", 1),
                fields.template("default", ""));
    }

    private static Need readNeed(Fields fields) {
        return new Need(
                fields.texts("anyVariable"),
                fields.template("file", ""),
                fields.template("writable", ""),
                fields.template("reachable", ""),
                fields.template("message", ""),
                fields.number("exitCode", 1, MAX_EXIT_CODE));
    }

    private static Port readPort(Fields fields) {
        Template number = fields.template("port", "");
        if (!number.text().matches("\\*|\\{\\{\\w+}}") && fields.number("port", 0, 65_535) == 0) {
            throw fields.refuse("port", "must be from 1 to 65535, \"*\" or a {{parameter}}");
        }
        return new Port(
                number,
                fields.template("address", ""),
                fields.choice("protocol", Protocol.HTTP),
                !fields.has("tls") ? Tls.UNSAID : fields.flag("tls") ? Tls.ONLY : Tls.NEVER,
                fields.objects("routes", Behavior::readRoute),
                fields.template("accessLog", ""));
    }

    private static Route readRoute(Fields fields) {
        return new Route(
                fields.text("path", "/"),
                fields.texts("methods"),
                amount(fields, "afterSeconds", "0"),
                fields.template("reachable", ""),
                fields.number("status", 200, 599),
                fields.template("body", ""),
                fields.template("files", ""),
                fields.text("notice", ""));
    }

    private static Ending readEnding(Fields fields) {
        return new Ending(
                amount(fields, "afterSeconds", "0"),
                fields.number("code", 0, MAX_EXIT_CODE),
                fields.template("logs", ""));
    }

    private static Template amount(Fields fields, String key, String absent) {
        Template amount = fields.template(key, absent);
        if (!amount.text().contains("{{") && Amounts.parse(amount.text()).isEmpty()) {
            throw fields.refuse(key, "must be a quantity from 0 to 1Pi, such as 250m or 64Mi");
        }
        return amount;
    }
}
