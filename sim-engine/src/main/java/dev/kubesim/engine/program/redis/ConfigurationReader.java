package dev.kubesim.engine.program.redis;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import dev.kubesim.engine.program.database.Failure;
import dev.kubesim.engine.program.database.Release;
import dev.kubesim.engine.program.database.Vocabulary;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayList;
import java.util.List;

/** Reads redis-server's file and flags. As in Redis, each flag is one more line of the file. */
final class ConfigurationReader {
    private static final int MAX_INCLUDES = 16;
    private static final int MAX_UNRESOLVED = 100;
    private static final ImmutableSet<String> NOT_SIMULATED = Vocabulary.of("user loadmodule");

    /** Earlier versions had these, and later ones pass over them. */
    private static final ImmutableSet<String> RETIRED = Vocabulary.of(
            "list-max-ziplist-entries list-max-ziplist-value lua-replicate-commands io-threads-do-reads gopher-enabled");

    private final Instance instance;
    private final Context process;
    private final Configuration configuration;
    private final List<String> unresolved = new ArrayList<>();
    private int includes;

    ConfigurationReader(Instance instance) {
        this.instance = instance;
        this.process = instance.process();
        this.configuration = instance.configuration();
    }

    /** @throws Failure if Redis would not start */
    void read() {
        List<String> arguments = process.arguments();
        StringBuilder text = new StringBuilder();
        if (!arguments.isEmpty() && !arguments.get(0).startsWith("-")) {
            configuration.file = FilePaths.absolute(process.directory(), arguments.get(0));
            text.append(contentOf(configuration.file));
            arguments = arguments.subList(1, arguments.size());
        }
        if (arguments.contains("-")) {
            text.append(Reply.chars(process.stdin().readToEnd()));
        }
        text.append('\n');
        String separator = "";
        for (String argument : Lists.transform(arguments, Reply::fromUnicode)) {
            if (argument.equals("--sentinel")) {
                throw new NotSimulatedException("Redis Sentinel is not simulated");
            } else if (!argument.equals("-")) {
                text.append(
                        argument.startsWith("--") ? separator + argument.substring(2) : " " + Words.quote(argument));
                separator = "\n";
            }
        }
        readLines(text.toString());
        if (!unresolved.isEmpty()) {
            instance.log("# Unresolved Configuration(s) Detected:");
            unresolved.forEach(line -> instance.log("# >>> '" + line + "'"));
            instance.log(
                    "# Module Configuration detected without loadmodule directive or no ApplyConfig call: aborting");
            throw new Failure("");
        }
    }

    private String contentOf(String path) {
        try {
            return process.files().isDirectory(path)
                    ? ""
                    : Reply.chars(process.files().read(path));
        } catch (FileException e) {
            instance.log(
                    'C',
                    "# Fatal error, can't open config file '" + Reply.fromUnicode(path) + "': "
                            + e.reason().text());
            throw new Failure("");
        }
    }

    private void readLines(String text) {
        process.charge(10L * text.length());
        int number = 0;
        for (String line :
                Splitter.on('\n').trimResults(CharMatcher.anyOf(" \t\r")).split(text)) {
            number++;
            try {
                if (!line.isEmpty() && !line.startsWith("#")) {
                    process.charge(5000);
                    apply(Words.split(line, process)
                            .orElseThrow(() -> new Refusal("Unbalanced quotes in configuration line")));
                }
            } catch (Refusal refusal) {
                throw new Failure("\n*** FATAL CONFIG FILE ERROR (Redis " + Release.of(instance.context())
                        + ") ***\nReading the configuration file, at line " + number + "\n>>> '" + Reply.toUnicode(line)
                        + "'\n" + refusal.text());
            }
        }
    }

    private void apply(List<String> words) {
        String name = Ascii.toLowerCase(words.get(0));
        String value = String.join(" ", words.subList(1, words.size()));
        if (name.equals("include") && words.size() == 2) {
            if (++includes > MAX_INCLUDES || value.contains("*")) {
                throw new NotSimulatedException(
                        "an include with a wildcard, or more than " + MAX_INCLUDES + " of them, is not simulated");
            }
            readLines(contentOf(Reply.toUnicode(value)));
        } else if (name.equals("rename-command")) {
            if (words.size() != 3) {
                throw new Refusal("Bad directive or wrong number of arguments");
            }
            configuration.renameCommand(Ascii.toLowerCase(words.get(1)), Ascii.toLowerCase(words.get(2)));
        } else if (NOT_SIMULATED.contains(name)) {
            process.notice("redis-server: the directive \"" + name + "\" is not simulated, and is ignored");
        } else if (Configuration.DEFAULTS.containsKey(name)) {
            if (Configuration.takesSeveralWords(name)
                    ? words.size() == 1 && !name.matches("save|bind")
                    : words.size() != 2) {
                throw new Refusal("wrong number of arguments");
            }
            boolean addsSavePoints = name.equals("save") && configuration.isGiven(name) && !value.isEmpty();
            configuration.set(name, addsSavePoints ? (configuration.get(name) + " " + value).strip() : value);
            configuration.notice(name).ifPresent(process::notice);
            checkPath(name, Reply.toUnicode(value));
        } else if (!RETIRED.contains(name)) {
            // Since Redis 8 it might be a module's, so it is refused only once all is read.
            if (Release.of(instance.context()).major() < 8
                    || words.size() == 1
                    || unresolved.size() == MAX_UNRESOLVED) {
                throw new Refusal("Bad directive or wrong number of arguments");
            }
            unresolved.add(name + " " + value);
        }
    }

    private void checkPath(String name, String path) {
        try {
            if (name.equals("dir")) {
                if (!process.files().stat(path).isDirectory()) {
                    throw new Refusal(FileException.Reason.NOT_DIRECTORY.text());
                }
                process.changeDirectory(process.files().realPath(path));
            } else if (name.equals("logfile") && !path.isEmpty()) {
                process.files().append(path, Bytes.EMPTY);
            }
        } catch (FileException e) {
            throw new Refusal((name.equals("dir") ? "" : "Can't open the log file: ")
                    + e.reason().text());
        }
    }
}
