package dev.kubesim.engine.program.nginx.config;

import dev.kubesim.engine.program.web.ConfigFiles;
import dev.kubesim.engine.program.web.Errno;
import dev.kubesim.engine.program.web.Version;
import dev.kubesim.engine.program.web.Wording;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds the tree, and stops at the first fault as nginx does. */
final class Parser {
    private static final int MAX_STATEMENTS = 50_000;
    private static final int MAX_DEPTH = 32;

    /** A file, and how far it has been read. */
    private record Source(String path, java.util.Iterator<Statement> statements) {}

    private final ConfigFiles files;
    private final Findings findings;
    private final Arguments arguments;
    private final Closings closings;
    private final Block main = new Block(Level.MAIN, null, Match.NONE);
    private final Set<String> filesRead = new LinkedHashSet<>();
    private int statements;
    private long characters;
    private int depth;

    Parser(ConfigFiles files, Invocation invocation, Version version) {
        this.files = files;
        this.findings = new Findings(invocation, version);
        this.arguments = new Arguments(findings);
        this.closings = new Closings(findings);
    }

    Configuration parse() {
        try {
            read(
                    new Source(
                            "",
                            Lexer.statementsOf(findings.invocation.globals()).iterator()),
                    main,
                    false);
            String file = findings.invocation.file();
            failureToRead(file).ifPresent(failure -> {
                throw new ConfigException(failure);
            });
            readFile(file, main);
            closings.closeMain(main);
        } catch (ConfigException fault) {
            findings.checks.add(new Check.Fault(fault.text()));
        }
        return Configuration.of(
                main,
                findings,
                List.copyOf(filesRead),
                600L * statements
                        + 15
                                * (characters
                                        + files.characters()
                                        + findings.invocation.globals().length()));
    }

    private Optional<String> failureToRead(String path) {
        return files.failure(path)
                .map(errno -> Wording.of(
                        "%s() '%s' failed %s", errno.equals(Errno.IS_DIRECTORY) ? "pread" : "open", path, errno));
    }

    private void readFile(String path, Block block) {
        filesRead.add(path);
        characters += files.text(path).length();
        read(new Source(path, Lexer.statementsOf(files.text(path)).iterator()), block, false);
    }

    /** Reads to the end of the file, or to the brace that closes the block. Returns where that is. */
    private Place read(Source source, Block block, boolean isInBraces) {
        depth++;
        while (true) {
            Statement statement = source.statements().next();
            Place place = new Place(source.path(), statement.line());
            if (++statements > MAX_STATEMENTS || depth > MAX_DEPTH || characters > 4L * ConfigFiles.MAX_CHARACTERS) {
                throw place.refuse(
                        "kubesim: with its includes, a configuration has at most %s directives and 1 MiB, %s deep",
                        MAX_STATEMENTS, MAX_DEPTH);
            } else if (endsHere(statement, place, isInBraces)) {
                depth--;
                return place;
            } else if (statement.end() == Statement.End.OPENING && source.path().isEmpty()) {
                throw place.refuse("block directives are not supported in -g option");
            } else if (block.level() == Level.TABLE) {
                readRow(statement, place, block);
            } else {
                readDirective(statement, place, source, block);
            }
        }
    }

    private static boolean endsHere(Statement statement, Place place, boolean isInBraces) {
        return switch (statement.end()) {
            case SEMICOLON, OPENING -> false;
            case MALFORMED -> throw place.refuse("%s", statement.words().get(0));
            case CUT_SHORT ->
                throw place.refuse(
                        place.file().isEmpty()
                                ? "unexpected end of parameter, expecting ';'"
                                : "unexpected end of file, expecting ';' or '}'");
            case CLOSING, END_OF_FILE -> {
                if (isInBraces != (statement.end() == Statement.End.CLOSING)) {
                    throw place.refuse(isInBraces ? "unexpected end of file, expecting '}'" : "unexpected '}'");
                }
                yield true;
            }
        };
    }

    private void readRow(Statement statement, Place place, Block table) {
        Directive row = directiveOf(statement, place, null);
        if (statement.end() == Statement.End.OPENING) {
            throw place.refuse("unexpected '{'");
        } else if (row.name().equals("include") && row.arguments().size() == 1) {
            include(row, table);
        } else {
            table.add(row);
        }
    }

    private void readDirective(Statement statement, Place place, Source source, Block block) {
        Directive directive = directiveOf(statement, place, null);
        List<Grammar.Rule> rules = Grammar.rulesOf(directive.name(), findings.version);
        if (rules.isEmpty() && main.has("load_module") && statement.end() == Statement.End.SEMICOLON) {
            findings.notice("the directive '%s', if a loaded module has it,", directive.name());
            return;
        }
        Grammar.Rule rule = ruleFor(rules, directive, statement, block);
        if (directive.name().equals("include")) {
            include(directive, block);
        } else if (rule.opensBlock()) {
            Directive opener = directiveOf(statement, place, blockOf(directive, block));
            arguments.check(opener, rule, block);
            block.add(opener);
            closings.close(opener, block, read(source, opener.body(), true));
        } else {
            arguments.check(directive, rule, block);
            block.add(directive);
        }
    }

    private static Grammar.Rule ruleFor(
            List<Grammar.Rule> rules, Directive directive, Statement statement, Block block) {
        String name = directive.name();
        Grammar.Rule rule = rules.stream()
                .filter(each -> each.levels().contains(block.level()))
                .findFirst()
                .orElseThrow(() -> directive.refuse(
                        rules.isEmpty() ? "unknown directive '%s'" : "'%s' directive is not allowed here", name));
        if (rule.opensBlock() != (statement.end() == Statement.End.OPENING)) {
            throw directive.refuse(
                    rule.opensBlock() ? "directive '%s' has no opening '{'" : "directive '%s' is not terminated by ';'",
                    name);
        } else if (!rule.takes(directive.arguments().size())) {
            throw directive.refuse("invalid number of arguments in '%s' directive", name);
        } else if (!rule.mayRepeat() && block.has(name)) {
            throw directive.complain("is duplicate");
        }
        return rule;
    }

    private static Block blockOf(Directive opener, Block parent) {
        Level level = parent.level().inside(opener.name());
        return new Block(
                level, parent, level == Level.LOCATION ? Match.of(opener.arguments(), opener.place()) : parent.match());
    }

    private void include(Directive include, Block block) {
        for (String path : files.matches(findings.invocation.besideFile(include.first()))) {
            failureToRead(path).ifPresent(failure -> {
                throw include.refuse("%s", failure);
            });
            readFile(path, block);
        }
    }

    private static Directive directiveOf(Statement statement, Place place, @Nullable Block block) {
        List<String> words = statement.words();
        return new Directive(words.get(0), words.subList(1, words.size()), place, block);
    }
}
