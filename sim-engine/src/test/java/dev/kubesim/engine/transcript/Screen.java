package dev.kubesim.engine.transcript;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.cluster.Screens;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.shell.process.Key;
import dev.kubesim.engine.shell.process.Reading;
import dev.kubesim.engine.shell.process.Window;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stands for a frontend with one screen. Each call prints what has come onto it, after "~ " and without the echo of keys.
 *
 * <pre>
 * :type TEXT              and Enter; several lines are one paste
 * :keys TEXT              without Enter
 * :press ^C|^Z|^\|^D|hangup
 * :resize COLUMNS ROWS
 * :wait SECONDS
 * :reading                how the terminal is being read
 * :status                 of the last line or stream that ended
 * :complete LINE
 * :history
 * :tab NAME               goes on in another terminal
 * :close
 * :stream SUBRESOURCE POD [WORD...]   goes on as a client of the Kubernetes port, with a terminal
 * :save NAME|- TEXT, :finish TEXT, :quit CODE   in the editor
 * </pre>
 */
final class Screen {
    static final ImmutableSet<String> CALLS = ImmutableSet.of(
            ":type",
            ":keys",
            ":press",
            ":resize",
            ":wait",
            ":reading",
            ":status",
            ":complete",
            ":history",
            ":tab",
            ":close",
            ":stream",
            ":save",
            ":finish",
            ":quit");

    private static final ImmutableMap<String, Key> KEYS = ImmutableMap.of(
            "^C", Key.INTERRUPT, "^Z", Key.SUSPEND, "^\\", Key.QUIT, "^D", Key.END_OF_INPUT, "hangup", Key.HANG_UP);
    private static final Pattern PID = Pattern.compile("(?m)^(\\[\\d+\\](?: [-+ ]|[-+ ])?) +\\d+\\b *");
    private static final Duration BETWEEN_KEYS = Duration.ofMillis(250);
    private static final long TIMEOUT_MILLIS = 86_400_000;

    private final Supplier<Simulation> lab;
    private final Runnable betweenSteps;
    private final StringBuilder shown = new StringBuilder();
    private String tab = "screen";
    private Window window = Window.USUAL;
    private String unfinished = "";
    private @Nullable Long stream;
    private int exitCode;
    private Reading told = Reading.NOBODY;

    /** @param betweenSteps may put another simulation in the lab's place */
    Screen(Supplier<Simulation> lab, Runnable betweenSteps) {
        this.lab = lab;
        this.betweenSteps = betweenSteps;
    }

    String answer(String call, String argument) {
        shown.setLength(0);
        List<String> words = Splitter.on(' ').splitToList(argument);
        Optional<Long> command = command();
        Screens screens = lab.get().screens();
        switch (call) {
            case ":type" -> type(argument + "\n");
            case ":keys" -> type(argument);
            case ":press" -> press(requireNonNull(KEYS.get(argument), argument));
            case ":resize" -> {
                window = new Window(Integer.parseInt(words.get(0)), Integer.parseInt(words.get(1)));
                command.ifPresent(id -> give(new Input.Resize(Actor.ADMIN, id, window)));
            }
            case ":wait" -> pass(Duration.ofSeconds(Long.parseLong(argument)));
            case ":reading" -> {
                return describe(told) + "\n";
            }
            case ":status" -> {
                return exitCode + "\n";
            }
            case ":complete" -> {
                return String.join(
                                " ",
                                command.map(id -> screens.complete(id, argument))
                                        .orElseGet(() -> screens.complete(tab, argument)))
                        + "\n";
            }
            case ":history" ->
                shown.append(String.join("\n", command.map(screens::history).orElseGet(() -> screens.history(tab))));
            case ":tab" -> {
                tab = argument;
                stream = null;
            }
            case ":close" -> {
                unfinished = "";
                give(new Input.CloseTerminal(Actor.ADMIN, tab));
            }
            case ":stream" -> openStream(words);
            case ":save" ->
                give(new Input.SaveEdit(
                        Actor.ADMIN,
                        editId(),
                        words.get(0).equals("-") ? "" : words.get(0),
                        argument.substring(words.get(0).length() + 1) + "\n"));
            case ":finish" -> give(new Input.FinishEdit(Actor.ADMIN, editId(), argument + "\n"));
            case ":quit" -> give(new Input.QuitEdit(Actor.ADMIN, editId(), Integer.parseInt(argument)));
            default -> throw new IllegalArgumentException(call);
        }
        return PID.matcher(shown)
                .replaceAll("$1 PID ")
                .replace("\033", "\\e")
                .replace("\r", "\\r")
                .lines()
                .map(line -> "~ " + line + "\n")
                .collect(Collectors.joining());
    }

    private Optional<Long> command() {
        return Optional.ofNullable(stream)
                .or(() -> lab.get().screens().command(tab).stream().boxed().findFirst());
    }

    private String editId() {
        return lab.get()
                .screens()
                .edit(tab)
                .orElseThrow(() -> new BadInputException("no editor is open"))
                .id();
    }

    private void type(String text) {
        Optional<Long> command = command();
        if (command.isPresent()) {
            give(new Input.WriteStdin(Actor.ADMIN, command.get(), Bytes.utf8(text), false));
        } else if (lab.get().screens().isComplete(tab, unfinished + text)) {
            give(new Input.StartCommand(Actor.ADMIN, tab, unfinished + text, TIMEOUT_MILLIS, window));
            unfinished = "";
        } else {
            unfinished += text;
            shown.append(lab.get().screens().continuation(tab));
        }
    }

    private void press(Key key) {
        Optional<Long> command = command();
        if (command.isPresent()) {
            give(new Input.PressKey(Actor.ADMIN, command.get(), key));
        } else {
            unfinished = "";
            if (key == Key.END_OF_INPUT) {
                type("exit\n");
            } else if (key == Key.INTERRUPT) {
                give(new Input.CancelLine(Actor.ADMIN, tab));
            }
        }
    }

    void openStream(List<String> words) {
        ApiRequest request = ApiRequest.of(
                        "POST", "/api/v1/namespaces/default/pods/" + words.get(1) + "/" + words.get(0), UserInfo.ADMIN)
                .withQuery("stdin", "true")
                .withQuery("tty", "true")
                .withQuery("awaitWindow", "true")
                .withQuery("command", String.join("\n", words.subList(2, words.size())));
        stream = lab.get().apply(new Input.StartPodExec(Actor.ADMIN, request));
        long id = stream;
        pass(BETWEEN_KEYS);
        give(new Input.Resize(Actor.ADMIN, id, window));
    }

    private void give(Input<?> input) {
        lab.get().apply(input);
        told = Reading.NOBODY;
        pass(BETWEEN_KEYS);
        // What a frontend has been told is all that it knows.
        command().ifPresent(id -> assertThat(told).isEqualTo(lab.get().screens().reading(id)));
    }

    private void pass(Duration duration) {
        long end = lab.get().nowMillis() + duration.toMillis();
        boolean isOver;
        do {
            lab.get().drainOutput().forEach(this::show);
            betweenSteps.run();
            isOver = lab.get().runUntil(end, 1);
        } while (!isOver);
        lab.get().drainOutput().forEach(this::show);
    }

    private void show(CommandUpdate update) {
        if (update instanceof CommandUpdate.Output output) {
            shown.append(output.bytes().text());
        } else if (update instanceof CommandUpdate.Background background
                && background.terminal().equals(tab)) {
            shown.append(background.bytes().text());
        } else if (update instanceof CommandUpdate.Read read && command().equals(Optional.of(read.commandId()))) {
            told = read.reading();
        } else if (update instanceof CommandUpdate.Exit exit) {
            shown.append(describe(exit));
            exitCode = exit.exitCode();
            told = Reading.NOBODY;
        }
    }

    private String describe(CommandUpdate.Exit exit) {
        CommandUpdate.Edit edit = exit.edit();
        if (stream != null && stream == exit.commandId()) {
            stream = null;
            return "(the shell ends)";
        } else if (edit != null) {
            return "(" + edit.editor() + " " + edit.arguments() + " opens \"" + edit.fileName() + "\""
                    + (edit.isNew() ? ", new" : "")
                    + (edit.isReadOnly() ? ", read-only" : "")
                    + (edit.rc() == null ? "" : ", with " + edit.rc().strip()) + ")\n"
                    + edit.content().lines().limit(3).collect(Collectors.joining("\n"));
        }
        return (exit.unread().isEmpty() ? "" : "(unread: " + exit.unread().strip() + ")\n")
                + (exit.endsShell() ? "(the shell ends)" : exit.prompt());
    }

    private static String describe(Reading reading) {
        return Stream.of(
                        reading.mode().name(),
                        reading.echoes() ? "" : "unseen",
                        reading.program(),
                        reading.prompt().strip(),
                        reading.text().strip())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" "));
    }
}
