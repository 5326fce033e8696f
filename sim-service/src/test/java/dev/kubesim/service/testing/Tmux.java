package dev.kubesim.service.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A program on a pseudo-terminal, whose screen a tmux server of its own renders. It is driven in tmux's control mode. */
public final class Tmux implements AutoCloseable {
    private static final Pattern OCTAL = Pattern.compile("\\\\([0-7]{3})");

    private final Process client;
    private final Writer commands;
    private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();

    /** A character for each byte that the program has printed, and that has not been waited for. */
    private final StringBuilder printed = new StringBuilder();

    /** @param program with its directory and its whole environment */
    public Tmux(ProcessBuilder program, Path socket, int columns, int rows) throws IOException {
        List<String> command = new ArrayList<>(
                List.of(RealTool.find("tmux").toString(), "-u", "-C", "-f", "/dev/null", "-S", socket.toString()));
        command.addAll(List.of("new-session", "-x", "" + columns, "-y", "" + rows, "--"));
        command.addAll(program.command());
        program.environment().put("LANG", "C.UTF-8");
        client = program.command(command).redirectErrorStream(true).start();
        commands = client.outputWriter(UTF_8);
        BufferedReader output = client.inputReader(ISO_8859_1);
        Thread reader = new Thread(() -> output.lines().forEach(lines::add));
        reader.setDaemon(true);
        reader.setUncaughtExceptionHandler((thread, closed) -> {});
        reader.start();
        answer();
        ask("set-option -g remain-on-exit on");
        ask("set-option -g destroy-unattached on");
        resize(columns, rows);
    }

    public void type(String keys) throws IOException {
        if (!keys.isEmpty()) {
            ask("send-keys -H " + HexFormat.ofDelimiter(" ").formatHex(keys.getBytes(UTF_8)));
        }
    }

    public void resize(int columns, int rows) throws IOException {
        ask("refresh-client -C " + columns + "x" + rows);
    }

    /** Until the program prints this, after what was last waited for. */
    public void untilPrinted(String text) throws IOException {
        untilPrinted(Pattern.compile(Pattern.quote(new String(text.getBytes(UTF_8), ISO_8859_1))));
    }

    public void untilPrinted(Pattern bytes) throws IOException {
        Matcher match = bytes.matcher(printed);
        while (!match.reset().find()) {
            hear(bytes.pattern());
        }
        printed.delete(0, match.end());
    }

    /** Until the program waits for something. Readline can lose a signal that comes while it is still drawing. */
    public void untilAsleep() throws IOException {
        Path status = Path.of("/proc", ask("display-message -p '#{pane_pid}'").strip(), "stat");
        Eventually.await(
                "it sleeps",
                () -> !Files.exists(status) || Files.readString(status).contains(") S "));
    }

    /** The screen once it is such, or as it is when nothing more is printed for a long time. */
    public String screenOnce(Predicate<String> wanted) throws IOException {
        int heard = printed.length();
        String screen = screen();
        while (!wanted.test(screen) && (printed.length() > heard || note(poll(10)))) {
            heard = printed.length();
            screen = screen();
        }
        return screen;
    }

    /** Its rows, and where the cursor is. */
    public String screen() throws IOException {
        return ask("capture-pane -p").stripTrailing() + "\n"
                + ask("display-message -p 'cursor #{cursor_x},#{cursor_y}'");
    }

    /** The server goes with its one client, and hangs up on the program. */
    @Override
    public void close() throws IOException {
        commands.close();
        client.onExit().join();
    }

    private String ask(String command) throws IOException {
        commands.write(command + "\n");
        commands.flush();
        return answer();
    }

    private String answer() throws IOException {
        StringBuilder answer = new StringBuilder();
        for (String line = ""; !line.startsWith("%begin "); line = next()) {
            note(line);
        }
        for (String line = next(); !line.startsWith("%end "); line = next()) {
            assertThat(line).as("tmux: %s", answer).doesNotStartWith("%error ");
            answer.append(new String(line.getBytes(ISO_8859_1), UTF_8).stripTrailing())
                    .append('\n');
        }
        return answer.toString();
    }

    private void hear(String wanted) throws IOException {
        if (!note(poll(Client.PATIENCE.toSeconds()))) {
            throw new AssertionError("Waited for \"" + wanted.replace("\033", "\\e") + "\" on\n" + screen());
        }
    }

    private boolean note(String line) {
        if (line != null && line.startsWith("%output ")) {
            printed.append(OCTAL.matcher(line.split(" ", 3)[2])
                    .replaceAll(octal -> Matcher.quoteReplacement("" + (char) Integer.parseInt(octal.group(1), 8))));
        }
        return line != null;
    }

    private String next() throws IOException {
        String line = poll(Client.PATIENCE.toSeconds());
        assertThat(line).as("tmux answers").isNotNull();
        return line;
    }

    private String poll(long seconds) throws IOException {
        try {
            return lines.poll(seconds, TimeUnit.SECONDS);
        } catch (InterruptedException interrupted) {
            throw new IOException(interrupted);
        }
    }
}
