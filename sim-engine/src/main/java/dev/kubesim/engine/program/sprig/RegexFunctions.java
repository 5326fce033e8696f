package dev.kubesim.engine.program.sprig;

import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.kubesim.engine.model.template.GoList;
import dev.kubesim.engine.model.template.TemplateBudget;
import dev.kubesim.engine.model.template.TemplateCall;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Regexes;
import java.util.ArrayList;
import java.util.List;

/** Sprig's regular expressions, which are Go's. */
final class RegexFunctions {
    private interface Body {
        Object call(Matcher matcher, TemplateCall call);
    }

    private RegexFunctions() {}

    static void addTo(FunctionTable table) {
        add(table, "Match", "string string", (matcher, call) -> matcher.find());
        add(table, "Find", "string string", (matcher, call) -> matcher.find() ? matcher.group() : "");
        add(table, "FindAll", "string string int", RegexFunctions::findAll);
        add(table, "Split", "string string int", RegexFunctions::split);
        add(table, "ReplaceAll", "string string string", (matcher, call) -> replace(matcher, call, true));
        add(table, "ReplaceAllLiteral", "string string string", (matcher, call) -> replace(matcher, call, false));
        table.add("regexQuoteMeta", "string", 10, call -> Pattern.quote(call.string(0)));
    }

    private static void add(FunctionTable table, String name, String signature, Body body) {
        table.add(
                "mustRegex" + name,
                signature,
                call -> body.call(matcher(Regexes.compile(call.string(0), call.budget()), call), call));
        table.add("regex" + name, signature, call -> {
            Pattern pattern;
            try {
                pattern = Regexes.compile(call.string(0), call.budget());
            } catch (BadInputException e) {
                if (name.equals("Match")) {
                    return false;
                }
                throw new BadInputException("regexp: Compile(`" + call.string(0) + "`): " + e.getMessage(), e);
            }
            return body.call(matcher(pattern, call), call);
        });
    }

    private static Matcher matcher(Pattern pattern, TemplateCall call) {
        return Regexes.matcher(pattern, call.string(1), call.budget());
    }

    /** Go skips an empty match that touches the match before it. */
    private static void forEachMatch(Matcher matcher, TemplateCall call, long most, Runnable action) {
        int lastEnd = -1;
        for (long count = 0; count != most && Regexes.findNext(matcher, call.string(1)); lastEnd = matcher.end()) {
            call.budget().charge(200);
            if (matcher.end() != lastEnd) {
                action.run();
                count++;
            }
        }
    }

    private static GoList findAll(Matcher matcher, TemplateCall call) {
        List<Object> found = new ArrayList<>();
        forEachMatch(matcher, call, call.integer(2), () -> {
            call.budget().allocate(40L + matcher.end() - matcher.start());
            found.add(matcher.group());
        });
        return new GoList(found, GoList.OF_STRINGS, found.isEmpty());
    }

    private static GoList split(Matcher matcher, TemplateCall call) {
        String text = call.string(1);
        long most = call.integer(2);
        if (most == 0 || (text.isEmpty() && !call.string(0).isEmpty())) {
            return new GoList(most == 0 ? List.of() : List.of(""), GoList.OF_STRINGS, most == 0);
        }
        call.budget().allocate(text.length());
        List<String> pieces = new ArrayList<>();
        int[] lastMatch = {0, 0};
        forEachMatch(matcher, call, most, () -> {
            if (pieces.size() != most - 1) {
                call.budget().allocate(40);
                if (matcher.end() != 0) {
                    pieces.add(text.substring(lastMatch[1], matcher.start()));
                }
                lastMatch[0] = matcher.start();
                lastMatch[1] = matcher.end();
            }
        });
        if (lastMatch[0] != text.length()) {
            pieces.add(text.substring(lastMatch[1]));
        }
        return GoList.ofStrings(pieces);
    }

    private static String replace(Matcher matcher, TemplateCall call, boolean expands) {
        String text = call.string(1);
        StringBuilder out = new StringBuilder();
        int[] copied = {0};
        forEachMatch(matcher, call, -1, () -> {
            out.append(text, copied[0], matcher.start());
            copied[0] = matcher.end();
            call.budget().allocate(call.string(2).length());
            if (expands) {
                expand(call.string(2), matcher, out, call.budget());
            } else {
                out.append(call.string(2));
            }
        });
        return out.append(text, copied[0], text.length()).toString();
    }

    /** As in Go, "$1x" is the group named "1x", and a group that is not there is empty. */
    private static void expand(String replacement, Matcher matcher, StringBuilder out, TemplateBudget budget) {
        for (int at = 0; at < replacement.length(); ) {
            budget.charge(10);
            char c = replacement.charAt(at++);
            if (c != '$' || replacement.startsWith("$", at)) {
                out.append(c);
                at += c == '$' ? 1 : 0;
                continue;
            }
            boolean isBraced = replacement.startsWith("{", at);
            int start = isBraced ? at + 1 : at;
            int end = start;
            while (end < replacement.length()
                    && (replacement.charAt(end) == '_' || Character.isLetterOrDigit(replacement.charAt(end)))) {
                end++;
            }
            if (end == start || (isBraced && !replacement.startsWith("}", end))) {
                out.append('$');
            } else {
                budget.append(out, group(matcher, replacement.substring(start, end)));
                at = isBraced ? end + 1 : end;
            }
        }
    }

    private static String group(Matcher matcher, String name) {
        Integer number = name.matches("0|[1-9][0-9]{0,7}")
                ? Ints.tryParse(name)
                : matcher.pattern().namedGroups().get(name);
        return number == null || number > matcher.groupCount() ? "" : Strings.nullToEmpty(matcher.group(number));
    }
}
