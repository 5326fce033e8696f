package dev.kubesim.engine.program.openssl;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.kubesim.engine.shell.BaseImages;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Regexes;
import dev.kubesim.engine.text.SavedText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A file of OpenSSL's settings: sections of names and values. */
final class ConfigFile {
    static final String DEFAULT_SECTION = "default";

    private static final int MAX_VALUE_LENGTH = 65_536;
    private static final Pattern SECTION = Pattern.compile("\\[\\s*([^\\]]*?)\\s*\\].*");
    private static final Pattern SETTING = Pattern.compile("(?:([\\w.]+)::)?([\\w!%&*+,\\-./;?@^|~]*)\\s*(=?)\\s*(.*)");
    private static final Pattern PIECE = Pattern.compile(
            "\"((?:\\\\.|[^\"])*)\"?|'((?:\\\\.|[^'])*)'?|\\\\(.)|\\$[{(]?((?:\\w+::)?\\w*)[})]?|(\\s*#.*)|[^\"'\\\\$#\\s]+|.");

    private final OpensslRun run;
    private final Map<String, Map<String, String>> sections = new TreeMap<>();
    private String section = DEFAULT_SECTION;

    /** @throws OpensslFailure at its first fault */
    ConfigFile(OpensslRun run, String command, String path, String text) {
        this.run = run;
        sections.put(DEFAULT_SECTION, new LinkedHashMap<>());
        run.charge(300L * text.length());
        StringBuilder joined = new StringBuilder();
        int number = 0;
        for (String line : Splitter.on('\n').split(text + "\n")) {
            number++;
            String trimmed = CharMatcher.is('\r').trimTrailingFrom(line);
            boolean goesOn = trimmed.endsWith("\\") && !trimmed.endsWith("\\\\");
            joined.append(trimmed, 0, trimmed.length() - (goesOn ? 1 : 0));
            if (!goesOn) {
                try {
                    take(joined.toString().strip(), number);
                } catch (OpensslFailure fault) {
                    throw fault.after(command + ": Error on line " + number + " of config file \"" + path + "\"");
                }
                joined.setLength(0);
            }
        }
    }

    static ConfigFile read(OpensslRun run, String command, String path) {
        return new ConfigFile(run, command, path, SavedText.decode(run.open(path, "r")));
    }

    /** An image that has the command from no package of ours lacks the usual file, and acts as if it had it. */
    static ConfigFile readUsual(OpensslRun run, Switches switches) {
        String path =
                switches.find("config").or(() -> run.variable("OPENSSL_CONF")).orElse(BaseImages.OPENSSL_CONFIG_PATH);
        boolean isBuiltIn = List.of(BaseImages.OPENSSL_CONFIG_PATH, "/usr/lib/ssl/openssl.cnf")
                        .contains(path)
                && !run.exists(path);
        return isBuiltIn
                ? new ConfigFile(run, switches.command(), path, BaseImages.opensslConfig())
                : read(run, switches.command(), path);
    }

    private void take(String line, int number) {
        Matcher header = SECTION.matcher(line);
        Matcher setting = SETTING.matcher(line);
        if (line.isEmpty() || line.startsWith("#")) {
            return;
        } else if (header.matches()) {
            section = header.group(1);
            sections.putIfAbsent(section, new LinkedHashMap<>());
        } else if (line.startsWith("[")) {
            throw OpensslFailure.of("no-bracket", number);
        } else if (line.startsWith(".include") || line.startsWith(".pragma")) {
            throw new NotSimulatedException(".include and .pragma in a configuration file are not simulated");
        } else if (!setting.matches() || setting.group(3).isEmpty()) {
            throw OpensslFailure.of("no-equals", setting.matches() ? setting.group(4) : line, number);
        } else {
            String value = expand(setting.group(4), number);
            Map<String, String> settings = sections.computeIfAbsent(
                    requireNonNullElse(setting.group(1), section), name -> new LinkedHashMap<>());
            settings.remove(setting.group(2));
            settings.put(setting.group(2), value);
        }
    }

    private String expand(String written, int number) {
        if (written.length() > MAX_VALUE_LENGTH) {
            throw tooLong();
        }
        StringBuilder value = new StringBuilder();
        Matcher piece = Regexes.matcher(PIECE, written, run);
        while (piece.find() && piece.group(5) == null) {
            String quoted = piece.group(1) == null ? piece.group(2) : piece.group(1);
            if (quoted != null) {
                value.append(quoted.replaceAll("\\\\(.)", "$1"));
            } else if (piece.group(3) != null) {
                value.append(piece.group(3)
                        .replace('n', '\n')
                        .replace('r', '\r')
                        .replace('t', '\t')
                        .replace('b', '\b'));
            } else {
                value.append(piece.group(4) == null ? piece.group() : variable(piece.group(4), number));
            }
            if (value.length() > MAX_VALUE_LENGTH) {
                throw tooLong();
            }
        }
        run.charge(10L * value.length());
        return value.toString();
    }

    private static NotSimulatedException tooLong() {
        return new NotSimulatedException("a setting of more than " + MAX_VALUE_LENGTH + " characters is not simulated");
    }

    private String variable(String reference, int number) {
        List<String> parts = Splitter.on("::").splitToList(reference);
        String owner = parts.size() == 2 ? parts.get(0) : section;
        String name = parts.get(parts.size() - 1);
        return (owner.equals("ENV") ? run.variable(name) : Optional.<String>empty())
                .or(() -> find(owner, name))
                .orElseThrow(() -> OpensslFailure.of("no-variable", number));
    }

    /** In the order of the file. */
    Optional<Map<String, String>> section(String name) {
        return Optional.ofNullable(sections.get(name));
    }

    /** What a section lacks is looked for before the first one. */
    Optional<String> find(String owner, String name) {
        return Stream.of(owner, DEFAULT_SECTION)
                .flatMap(each -> section(each).map(settings -> settings.get(name)).stream())
                .findFirst();
    }
}
