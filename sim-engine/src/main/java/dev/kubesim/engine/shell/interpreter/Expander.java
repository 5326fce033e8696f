package dev.kubesim.engine.shell.interpreter;

import com.google.common.collect.Lists;
import dev.kubesim.engine.shell.syntax.Dialect.Feature;
import dev.kubesim.engine.shell.syntax.Word;
import dev.kubesim.engine.shell.text.Glob;
import dev.kubesim.engine.text.Substrings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Expands words: braces, tildes, parameters, substitutions, arithmetic, splitting and file names. */
final class Expander {
    static final int MAX_FIELDS = 200_000;

    private final Interpreter shell;
    private final Map<String, Assigner.ArrayValue> arrayArguments = new LinkedHashMap<>();

    Expander(Interpreter shell) {
        this.shell = shell;
    }

    /** The arguments that the words stand for. */
    List<String> fields(List<Word> words) {
        List<String> result = new ArrayList<>();
        for (Word word : words) {
            shell.context.charge(100 + 20L * word.parts().size());
            for (Word alternative :
                    shell.has(Feature.BRACE_EXPANSION) ? Braces.expand(word, shell.context) : List.of(word)) {
                Fields fields =
                        new Fields(shell.state.variables.value("IFS", Fields.DEFAULT_SEPARATORS), shell.context);
                addWord(alternative, fields, false);
                for (String pattern : fields.patterns()) {
                    shell.context.spendOnBytes(16L + pattern.length());
                    result.addAll(fileNames(pattern));
                }
                checkCount(result.size());
            }
        }
        return result;
    }

    static void checkCount(long fields) {
        if (fields > MAX_FIELDS) {
            throw ShellException.abortingLine("a command expands to more than the limit of " + MAX_FIELDS + " words");
        }
    }

    /** One string, neither split nor matched against files. */
    String text(Word word) {
        return Glob.unquote(pattern(word));
    }

    /** As {@link #text}, with a backslash before each special character that was quoted. */
    String pattern(Word word) {
        Fields fields = new Fields(null, shell.context);
        addWord(word, fields, false);
        String pattern = String.join(" ", fields.patterns());
        shell.context.spendOnBytes(pattern.length());
        return pattern;
    }

    /** As {@link #pattern}, but a backslash in an unquoted variable keeps its meaning. */
    String regularExpression(Word word) {
        return word.parts().stream()
                .map(part -> part instanceof Word.Parameter
                        ? text(new Word(List.of(part)))
                        : pattern(new Word(List.of(part))))
                .collect(Collectors.joining());
    }

    Glob glob(Word word) {
        return new Glob(inDialect(pattern(word)), shell.context);
    }

    long calculate(Word expression) {
        Fields fields = new Fields(null, shell.context);
        expression.parts().forEach(part -> addPart(part, fields, true));
        return Arithmetic.evaluate(Glob.unquote(String.join(" ", fields.patterns())), shell);
    }

    /** The {@code NAME=(...)} arguments of a declaration, each of which has become the plain field {@code NAME}. */
    Map<String, Assigner.ArrayValue> arrayArguments() {
        return arrayArguments;
    }

    /** The operand of {@code ${name:-operand}} is split like an expansion, where the script's own text is not. */
    void addWord(Word word, Fields fields, boolean isOperand) {
        for (int index = 0; index < word.parts().size(); index++) {
            Word.Part part = word.parts().get(index);
            if (part instanceof Word.Literal literal && !literal.quoted()) {
                String rest = index == 0 ? addHome(literal.text(), word.parts().size() == 1, fields) : literal.text();
                if (isOperand) {
                    fields.addExpanded(rest);
                } else {
                    fields.addPattern(rest);
                }
            } else {
                addPart(part, fields, false);
            }
        }
    }

    void addPart(Word.Part part, Fields fields, boolean isQuoted) {
        shell.context.charge(60);
        if (part instanceof Word.Literal literal) {
            fields.addQuoted(literal.text());
        } else if (part instanceof Word.DoubleQuoted quoted) {
            if (quoted.parts().isEmpty()) {
                fields.addQuoted("");
            }
            quoted.parts().forEach(inner -> addPart(inner, fields, true));
        } else if (part instanceof Word.Parameter parameter) {
            new ParameterExpansion(shell, this, parameter).addTo(fields, isQuoted);
        } else if (part instanceof Word.CommandSubstitution substitution) {
            add(shell.execution.substitutions.output(shell, substitution.body()), fields, isQuoted);
        } else if (part instanceof Word.ProcessSubstitution substitution) {
            fields.addQuoted(shell.execution.substitutions.file(shell, substitution));
        } else if (part instanceof Word.Arithmetic arithmetic) {
            add(Long.toString(calculate(arithmetic.expression())), fields, isQuoted);
        } else if (part instanceof Word.Assignment assignment) {
            fields.addQuoted(declaration(assignment));
        } else if (part instanceof Word.BadSubstitution bad) {
            throw ShellException.abortingLine(shell.dialect()
                    .choose(bad.source() + ": bad substitution", "syntax error: bad substitution", "Bad substitution"));
        }
    }

    static void add(String text, Fields fields, boolean isQuoted) {
        if (isQuoted) {
            fields.addQuoted(text);
        } else {
            fields.addExpanded(text);
        }
    }

    Assigner.ArrayValue array(List<Word.Element> elements, boolean appends) {
        List<Assigner.Element> expanded = new ArrayList<>();
        for (Word.Element element : elements) {
            if (element.key() != null) {
                expanded.add(new Assigner.Element(text(element.key()), text(element.value())));
            } else {
                fields(List.of(element.value())).forEach(value -> expanded.add(new Assigner.Element(null, value)));
            }
        }
        return new Assigner.ArrayValue(expanded, appends);
    }

    /** In an assignment a tilde also counts after a colon, as in {@code PATH=$PATH:~/bin}. */
    String assignedText(Word value) {
        String home = shell.state.variables.value("HOME", "~");
        return text(new Word(Lists.transform(
                value.parts(),
                part -> part instanceof Word.Literal literal && !literal.quoted()
                        ? new Word.Literal(
                                literal.text().contains(":~/")
                                        ? Substrings.replace(literal.text(), ":~/", ":" + home + "/", shell.context)
                                        : literal.text(),
                                false)
                        : part)));
    }

    private String declaration(Word.Assignment assignment) {
        if (assignment.elements() != null) {
            arrayArguments.put(assignment.name(), array(assignment.elements(), assignment.appends()));
            return assignment.name();
        }
        String subscript = assignment.subscript() == null ? "" : "[" + text(assignment.subscript()) + "]";
        return assignment.name() + subscript + (assignment.appends() ? "+=" : "=") + assignedText(assignment.value());
    }

    /** Expands a leading tilde, and returns what is left of the text. */
    private String addHome(String text, boolean isWholeWord, Fields fields) {
        String home = shell.state.variables.value("HOME");
        if (home == null || !(text.startsWith("~/") || (isWholeWord && text.equals("~")))) {
            return text;
        }
        fields.addQuoted(home);
        return text.substring(1);
    }

    /** To dash, only "!" negates a class. */
    private String inDialect(String pattern) {
        return shell.dialect().isDash() ? pattern.replace("[^", "[\\^") : pattern;
    }

    /** Whether a redirection's word is split and matched against files. */
    boolean splitsTargets() {
        return shell.dialect().isBash();
    }

    private List<String> fileNames(String pattern) {
        if (shell.state.is(ShellOption.NOGLOB) || !Glob.hasWildcard(pattern, shell.context)) {
            return List.of(Glob.unquote(pattern));
        }
        List<String> matches =
                FileNames.matching(inDialect(pattern), shell.state.is(ShellOption.DOTGLOB), shell.context);
        return matches.isEmpty() && !shell.state.is(ShellOption.NULLGLOB) ? List.of(Glob.unquote(pattern)) : matches;
    }
}
