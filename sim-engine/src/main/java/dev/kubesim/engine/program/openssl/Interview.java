package dev.kubesim.engine.program.openssl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.pki.DistinguishedName;
import dev.kubesim.engine.pki.NameAttribute;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gets a request's subject and attributes as its configuration says: from the settings themselves, or by asking. */
final class Interview {
    private static final String INTRODUCTION = """
            You are about to be asked to enter information that will be incorporated
            into your certificate request.
            What you are about to enter is what is called a Distinguished Name or a DN.
            There are quite a few fields but you can leave some blank
            For some fields there will be a default value,
            If you enter '.', the field will be left blank.
            -----""";
    private static final String FAILED = "Error making certificate request";
    private static final String EMPTY = "Error: No objects specified in config file";
    private static final List<String> SUFFIXES = List.of("_min", "_max", "_default", "_value");

    private final OpensslRun run;
    private final ConfigFile config;
    private final String section;
    private final Subjects subjects;
    private final boolean asks;
    private final boolean isBatch;

    Interview(OpensslRun run, Switches switches, ConfigFile config, Subjects subjects) {
        this.run = run;
        this.config = config;
        this.section = switches.text("section", "req");
        this.subjects = subjects;
        this.asks = !config.find(section, "prompt").equals(Optional.of("no"));
        this.isBatch = switches.has("batch");
    }

    DistinguishedName subject() {
        Map<String, String> fields = fields("distinguished_name");
        if (asks && !isBatch) {
            run.tell(INTRODUCTION);
        }
        if (asks && fields.isEmpty()) {
            throw new OpensslFailure("No template, please set one up.").and(FAILED);
        }
        List<List<DistinguishedName.Part>> groups = new ArrayList<>();
        fields.keySet()
                .forEach(name -> part(name, fields)
                        .ifPresent(
                                part -> Subjects.add(groups, part, typeIn(name).startsWith("+"))));
        if (groups.isEmpty()) {
            throw new OpensslFailure(EMPTY).and(FAILED);
        }
        return DistinguishedName.of(groups);
    }

    List<DistinguishedName.Part> attributes() {
        Map<String, String> fields = fields("attributes");
        if (asks && !isBatch && !fields.isEmpty()) {
            run.tell("\nPlease enter the following 'extra' attributes\nto be sent with your certificate request");
        }
        return fields.keySet().stream()
                .flatMap(name -> part(name, fields).stream())
                .toList();
    }

    private Map<String, String> fields(String setting) {
        return config.find(section, setting)
                .map(name -> config.section(name)
                        .orElseThrow(() -> new OpensslFailure("Unable to get '" + name + "' section").and(FAILED)))
                .orElse(ImmutableMap.of());
    }

    /** A prefix such as "0." lets a type stand twice. */
    private static String typeIn(String name) {
        int mark = CharMatcher.anyOf(".,:").indexIn(name);
        return mark >= 0 && mark < name.length() - 1 ? name.substring(mark + 1) : name;
    }

    private Optional<DistinguishedName.Part> part(String name, Map<String, String> fields) {
        run.charge(3000);
        String type = CharMatcher.is('+').trimLeadingFrom(typeIn(name));
        if (asks
                && (SUFFIXES.stream().anyMatch(name::endsWith)
                        || NameAttribute.named(type).isEmpty())) {
            return Optional.empty();
        }
        Optional<String> value = asks ? answer(name, fields) : Optional.ofNullable(fields.get(name));
        try {
            return value.map(text -> subjects.part(type, text));
        } catch (OpensslFailure refused) {
            throw refused.after(FAILED);
        }
    }

    private Optional<String> answer(String name, Map<String, String> fields) {
        String usual = fields.getOrDefault(name + "_default", "");
        int fewest = requireNonNullElse(Ints.tryParse(fields.getOrDefault(name + "_min", "")), 0);
        int most = requireNonNullElse(Ints.tryParse(fields.getOrDefault(name + "_max", "")), Integer.MAX_VALUE);
        String fixed = fields.get(name + "_value");
        while (true) {
            run.prompt(isBatch ? "" : fields.get(name) + " [" + usual + "]:" + (fixed == null ? "" : fixed + "\n"));
            String typed = fixed != null ? fixed : isBatch ? "" : nextLine();
            String value = typed.isEmpty() ? usual : typed;
            int length = value.getBytes(UTF_8).length;
            if (value.isEmpty() || typed.equals(".")) {
                return Optional.empty();
            } else if (length >= fewest && length <= most) {
                return Optional.of(value);
            }
            run.tell(
                    length < fewest
                            ? "String too short, must be at least " + fewest + " bytes long"
                            : "String too long, must be at most " + most + " bytes long");
            if (isBatch || fixed != null) {
                throw new OpensslFailure(FAILED);
            }
        }
    }

    private String nextLine() {
        String line = run.readLine().orElseThrow(() -> new OpensslFailure(FAILED));
        if (!line.endsWith("\n")) {
            throw new OpensslFailure("Missing newline at end of input").and(FAILED);
        }
        return line.substring(0, line.length() - 1);
    }
}
