package dev.kubesim.engine.program.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.node.image.Template;
import dev.kubesim.engine.node.runtime.Binding;
import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.Work;
import java.net.URLDecoder;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Apache with one PHP application, whose pages a subclass writes in Java. Other files of its folder are served as they are. */
public abstract class PhpSite implements ContainerProgram {
    protected static final String ROOT = "/var/www/html";

    private static final int PORT = 80;
    private static final long STOP_MILLIS = 300;
    private static final long RETRY_MILLIS = 3000;
    private static final DateTimeFormatter TIME = Clocks.pattern("EEE MMM dd HH:mm:ss.SSSSSS yyyy");

    /** What it takes. */
    public record Needs(long startMillis, long memoryBytes, int cpuMillisPerRequest) {}

    /** @param atMillis when it starts to listen, or once it is stopping, when it exits */
    @Stored("php-site")
    record Stage(boolean isStopping, long atMillis) {}

    /** Its entrypoint has not yet reached another server. */
    @Stored("php-site-retry")
    record Retry(int failures, long atMillis) {}

    protected abstract Needs needs();

    /** What its image's entrypoint does. */
    protected void prepare(ProgramContext context, boolean isQuiet) {}

    /** Whether its entrypoint goes on to Apache. If not, it is asked again after a pause, so it must give up at some count. */
    protected boolean mayStart(ProgramContext context, int earlierFailures) {
        return true;
    }

    /** Empty if the application has no page there. It is asked for steady traffic too, so only other servers may change. */
    protected abstract Optional<HttpReply> page(ProgramContext context, String path, HttpCall call);

    @Override
    public final List<Class<?>> states() {
        return List.of(Stage.class, Retry.class, Adopted.class);
    }

    @Override
    public final Step run(ProgramContext context) {
        Context process = context.process();
        return Failure.reporting(process, () -> {
            Object state = context.state(Object.class).orElse(null);
            if (state == null || state instanceof Adopted) {
                prepare(context, state != null);
            }
            if (state == null || state instanceof Retry) {
                Retry retry = state instanceof Retry known ? known : new Retry(0, process.now());
                if (process.now() >= retry.atMillis() && !mayStart(context, retry.failures())) {
                    retry = new Retry(retry.failures() + 1, process.now() + RETRY_MILLIS);
                }
                if (process.now() < retry.atMillis()) {
                    return Step.await(Wait.until(retry.atMillis()), retry);
                }
            }
            Stage stage = state instanceof Stage known
                    ? known
                    : begin(context, state instanceof Adopted adopted ? Optional.of(adopted) : Optional.empty());
            if (process.signals().take().isPresent() && !stage.isStopping()) {
                log(process, "AH00170: caught SIGWINCH, shutting down gracefully");
                stage = new Stage(true, process.now() + STOP_MILLIS);
            }
            boolean isDue = process.now() >= stage.atMillis();
            context.setAccepting(isDue && !stage.isStopping());
            return isDue && stage.isStopping()
                    ? Step.exit(0)
                    : Step.await(isDue ? Wait.FOREVER : Wait.until(stage.atMillis()), stage);
        });
    }

    @Override
    public final HttpReply answer(ProgramContext context, int port, HttpCall call) {
        String path = FilePaths.absolute(
                "/", Splitter.on('?').splitToList(call.path()).get(0));
        return page(context, path, call)
                .orElseGet(() -> file(context, path))
                .withHeader("Server", "Apache/2.4 (Debian)");
    }

    @Override
    public final Optional<Template> accessLine(ProgramContext context, int port, HttpCall call, HttpReply reply) {
        String request = "\"" + call.method() + " " + call.path() + " HTTP/1.1\" " + reply.status() + " "
                + reply.body().size() + " \"-\" \""
                + call.headers().find("User-Agent").orElse("-") + "\"\n";
        return Optional.of(new Template(
                call.clientIp() + " - - [{{time:dd/MMM/yyyy:HH:mm:ss}} +0000] " + request.replace("{{", "%7B%7B")));
    }

    /** The fields of a query or a form. Of two with one name the later counts, and one that is malformed is left out. */
    protected static Map<String, String> fieldsOf(String text, Work work) {
        work.charge(100L * text.length());
        Map<String, String> fields = new TreeMap<>();
        for (String field : Splitter.on('&').split(text)) {
            List<String> parts = Splitter.on('=').limit(2).splitToList(field);
            try {
                fields.put(parts.get(0), parts.size() > 1 ? URLDecoder.decode(parts.get(1), UTF_8) : "");
            } catch (IllegalArgumentException malformed) {
                fields.remove(parts.get(0));
            }
        }
        return fields;
    }

    protected static Map<String, String> queryOf(HttpCall call, Work work) {
        return fieldsOf(call.path().replaceFirst("^[^?]*\\??", ""), work);
    }

    protected static HttpReply notSimulated(ProgramContext context, String message) {
        context.noteNotice(message);
        return HttpReply.text(501, "kubesim: " + message + "\n");
    }

    private Stage begin(ProgramContext context, Optional<Adopted> adopted) {
        Context process = context.process();
        if (adopted.isEmpty()) {
            if (context.isTaken(PORT) || !process.privileges().mayBind(PORT)) {
                throw new Failure(
                        (context.isTaken(PORT) ? "(98)Address already in use" : "(13)Permission denied")
                                + ": AH00072: make_sock: could not bind to address 0.0.0.0:80\nno listening sockets available, shutting down\nAH00015: Unable to open logs");
            }
            process.stderr()
                    .println(
                            "AH00558: apache2: Could not reliably determine the server's fully qualified domain name, using "
                                    + context.sandbox().ip()
                                    + ". Set the 'ServerName' directive globally to suppress this message");
            log(process, "AH00163: Apache/2.4 (Debian) PHP/8 configured -- resuming normal operations");
            context.listen(Binding.http(PORT));
        }
        context.use(new ProgramContext.Use(1, needs().memoryBytes(), 0, needs().cpuMillisPerRequest()));
        List.of(Signal.TERM, Signal.INT, Signal.WINCH).forEach(process.signals()::trap);
        return new Stage(false, adopted.map(Adopted::readyAtMillis).orElse(process.now() + needs().startMillis()));
    }

    private static HttpReply file(ProgramContext context, String path) {
        FileAccess files = context.process().files();
        boolean isFolder = files.isDirectory(ROOT + path);
        String name = isFolder ? FilePaths.join(ROOT + path, "index.html") : ROOT + path;
        if (files.find(name).filter(Inode::isRegular).isEmpty() || !files.permits(name, Inode.READ)) {
            int status = isFolder || files.exists(name) ? 403 : 404;
            return HttpReply.html(
                    status,
                    "<html><head>\n<title>" + status + " " + HttpReply.phrase(status) + "</title>\n</head><body>\n<h1>"
                            + HttpReply.phrase(status) + "</h1>\n</body></html>\n");
        } else if (name.endsWith(".php")) {
            return notSimulated(context, "PHP is not simulated, but for the application's own pages");
        }
        return HttpReply.of(
                200, Headers.of("Content-Type", name.endsWith(".html") ? "text/html" : "text/plain"), files.read(name));
    }

    private static void log(Context process, String message) {
        process.stderr()
                .println("[" + Clocks.now(TIME, process) + "] [mpm_prefork:notice] [pid "
                        + process.id().pid() + "] " + message);
    }
}
