package dev.kubesim.engine.program.openssl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.kubesim.engine.pki.DistinguishedName;
import dev.kubesim.engine.pki.NameAttribute;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes a subject out of -subj, or out of a setting or an answer at a time. */
record Subjects(OpensslRun run, Switches switches, boolean isUtf8) {
    private static final Pattern VALUE = Pattern.compile("(?s)((?:\\\\.|[^/+\\\\])*)(.?)");

    /** As in "/CN=jane/O=developers". */
    DistinguishedName parse(String written) {
        run.charge(500L * written.length());
        if (!written.startsWith("/")) {
            throw switches.refusal(
                    "subject name is expected to be in the format /type0=value0/type1=value1/type2=... where"
                            + " characters may be escaped by \\. This name is not in that format: '" + written + "'");
        }
        List<List<DistinguishedName.Part>> groups = new ArrayList<>();
        Matcher value = VALUE.matcher(written);
        boolean joins = false;
        for (int at = 1; at < written.length(); at = value.end()) {
            int equals = written.indexOf('=', at);
            if (equals < 0 || !value.find(equals + 1)) {
                throw switches.refusal(
                        "Missing '=' after RDN type string '" + written.substring(at) + "' in subject name string");
            } else if (value.group(2).equals("\\")) {
                throw switches.refusal("Escape character at end of subject name string");
            }
            Optional<DistinguishedName.Part> part =
                    typed(written.substring(at, equals), value.group(1).replaceAll("(?s)\\\\(.)", "$1"));
            if (part.isPresent()) {
                add(groups, part.get(), joins);
            }
            joins = value.group(2).equals("+");
        }
        return DistinguishedName.of(groups);
    }

    static void add(List<List<DistinguishedName.Part>> groups, DistinguishedName.Part part, boolean joinsLast) {
        if (!joinsLast || groups.isEmpty()) {
            groups.add(new ArrayList<>());
        }
        groups.get(groups.size() - 1).add(part);
    }

    private Optional<DistinguishedName.Part> typed(String type, String value) {
        String warning = switches.command() + " warning: ";
        if (NameAttribute.named(type).isEmpty()) {
            run.tell(warning + "Skipping unknown subject name attribute \"" + type + "\"");
            return Optional.empty();
        } else if (value.isEmpty()) {
            run.tell(warning + "No value provided for subject name attribute \"" + type + "\", skipped");
            return Optional.empty();
        }
        try {
            return Optional.of(part(type, value));
        } catch (OpensslFailure refused) {
            throw refused.and(
                    switches.command() + ": Error adding subject name attribute \"/" + type + "=" + value + "\"");
        }
    }

    /** Unless it is told that its input is UTF-8, the real one takes each byte for a character. */
    DistinguishedName.Part part(String type, String typed) {
        NameAttribute attribute = NameAttribute.named(type)
                .orElseThrow(() -> OpensslFailure.of("object").because("field", type));
        String value = isUtf8 ? typed : new String(typed.getBytes(UTF_8), ISO_8859_1);
        if (Texts.length(value) > attribute.most()) {
            throw OpensslFailure.of("too-long", attribute.most());
        } else if (Texts.length(value) < attribute.fewest()) {
            throw OpensslFailure.of("too-short", attribute.fewest());
        } else if (!attribute.canHold(value)) {
            throw OpensslFailure.of("characters");
        }
        return new DistinguishedName.Part(attribute, value);
    }
}
