package dev.kubesim.engine.program.sql;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** INSERT, UPDATE and DELETE. Each makes all the new rows before it stores any. */
final class Writes {
    private record Target(Token token, String name) {}

    private record Assignment(Target target, Expression value) {}

    private final Tokens tokens;
    private final Execution execution;
    private List<Projection.Item> returning = List.of();
    private boolean skipsDuplicates;

    Writes(Tokens tokens, Execution execution) {
        this.tokens = tokens;
        this.execution = execution;
    }

    Execution.Action insert() {
        skipsDuplicates = !execution.isPostgres() && tokens.accept("ignore");
        if (!tokens.accept("into") && execution.isPostgres()) {
            throw tokens.mistake();
        }
        TableName name = TableName.read(tokens);
        List<Target> targets = tokens.peek().is("(") && !tokens.peek(1).is("select") && !tokens.accept("(", ")")
                ? tokens.parenthesized(this::target)
                : List.of();
        List<List<Expression>> rows = readValues();
        if (execution.isPostgres() && tokens.accept("on", "conflict")) {
            tokens.skipParentheses();
            if (!tokens.accept("do", "nothing")) {
                throw tokens.notSimulated("ON CONFLICT with anything but DO NOTHING");
            }
            skipsDuplicates = true;
        }
        readEnding();
        return () -> insert(open(name, "insert"), targets, rows);
    }

    Execution.Action update() {
        TableName name = TableName.read(tokens);
        String alias = readAlias(name);
        tokens.expect("set");
        List<Assignment> assignments = tokens.list(() -> {
            if (tokens.peek().is("(") || tokens.peek(1).is(".")) {
                throw tokens.notSimulated("a target of SET that is no bare column");
            }
            Target target = target();
            tokens.expect("=");
            return new Assignment(target, ExpressionParser.read(tokens, execution));
        });
        Optional<Expression> condition = Select.where(tokens, execution);
        readEnding();
        return () -> update(open(name, "update"), alias, assignments, condition);
    }

    Execution.Action delete() {
        if (!tokens.accept("from")) {
            throw !execution.isPostgres() && tokens.peek(1).is("from") && tokens.isAtName()
                    ? tokens.notSimulated("a DELETE from several tables")
                    : tokens.mistake();
        }
        TableName name = TableName.read(tokens);
        String alias = readAlias(name);
        Optional<Expression> condition = Select.where(tokens, execution);
        readEnding();
        return () -> {
            Table table = open(name, "delete");
            Predicate<Row> filter = new Binder(execution, table, alias).filter(condition);
            Map<Boolean, List<Row>> rows =
                    execution.folder().rows(table).stream().collect(Collectors.partitioningBy(filter));
            List<Row> deleted = requireNonNull(rows.get(true));
            Outcome outcome = outcome(table, deleted, "DELETE", deleted.size(), "");
            execution.folder().setRows(table, requireNonNull(rows.get(false)));
            return outcome;
        };
    }

    private Target target() {
        return new Target(tokens.peek(), tokens.name());
    }

    private String readAlias(TableName name) {
        return tokens.accept("as")
                        || (tokens.isAtName()
                                && !tokens.peek().is("set")
                                && !tokens.peek().is("returning"))
                ? tokens.name()
                : name.name();
    }

    private List<List<Expression>> readValues() {
        if (execution.isPostgres() && tokens.accept("default", "values")) {
            return List.of(List.of());
        } else if (tokens.peek().is("select")
                || tokens.peek().is("(")
                || (!execution.isPostgres() && tokens.peek().is("set"))) {
            throw tokens.notSimulated("an INSERT without VALUES");
        } else if (tokens.acceptAny(execution.isPostgres() ? "values" : "values value")
                .isEmpty()) {
            throw tokens.peek().is("value") ? tokens.mistake() : tokens.unexpected();
        }
        return tokens.list(() -> !execution.isPostgres() && tokens.accept("(", ")")
                ? List.of()
                : tokens.parenthesized(() -> ExpressionParser.read(tokens, execution)));
    }

    private void readEnding() {
        if (tokens.peek().is("from")
                || (!execution.isPostgres()
                        && (tokens.peek().is("order") || tokens.peek().is("limit")))) {
            throw tokens.notSimulated(Ascii.toUpperCase(tokens.peek().text()) + " in an UPDATE or a DELETE");
        } else if (execution.dialect() != Dialect.MYSQL && tokens.accept("returning")) {
            returning = Projection.read(tokens, execution);
        }
    }

    private Table open(TableName name, String privilege) {
        Table table = name.open(execution, privilege);
        execution.privileges().requireWritable();
        return table;
    }

    private int indexOf(Table table, Target target, String clause) {
        int index = table.indexOf(target.name(), execution);
        if (index < 0) {
            throw execution
                    .error(Problem.NO_TARGET_COLUMN, target.name(), table.name, clause)
                    .at(target.token());
        }
        return index;
    }

    private Outcome insert(Table table, List<Target> targets, List<List<Expression>> values) {
        RowRules rules = new RowRules(execution, table);
        List<Integer> columns = new ArrayList<>(
                targets.isEmpty()
                        ? IntStream.range(0, table.columns.size()).boxed().toList()
                        : List.of());
        for (Target target : targets) {
            if (columns.contains(indexOf(table, target, "INSERT INTO"))) {
                throw execution.error(Problem.TARGET_TWICE, target.name()).at(target.token());
            }
            columns.add(indexOf(table, target, "INSERT INTO"));
        }
        List<Map<Integer, Formula>> given = new ArrayList<>();
        for (List<Expression> row : values) {
            checkCount(row, given.size() + 1, values.get(0).size(), targets, columns.size());
            Map<Integer, Formula> formulas = new TreeMap<>();
            for (int position = 0; position < row.size(); position++) {
                int column = columns.get(position);
                rules.assignment(
                                table.columns.get(column),
                                row.get(position),
                                Binder.withoutTable(execution),
                                Binder.Clause.VALUES)
                        .ifPresent(formula -> formulas.put(column, formula));
            }
            given.add(formulas);
        }
        UniqueRows all = new UniqueRows(execution, table);
        execution.folder().rows(table).forEach(all::add);
        int before = all.rows.size();
        for (int index = 0; index < given.size(); index++) {
            Optional<SqlError> duplicate = all.tryToAdd(rules.newRow(given.get(index), index + 1));
            if (duplicate.isPresent() && !(skipsDuplicates && execution.isPostgres())) {
                execution.refuseUnless(skipsDuplicates, duplicate.get());
            }
        }
        List<Row> added = all.rows.subList(before, all.rows.size());
        int skipped = given.size() - added.size();
        Outcome outcome = outcome(
                table,
                added,
                "INSERT 0",
                added.size(),
                given.size() > 1
                        ? "Records: " + given.size() + "  Duplicates: " + skipped + "  Warnings: " + skipped
                        : "");
        rules.store(all.rows);
        return outcome;
    }

    private void checkCount(List<Expression> row, int number, int firstSize, List<Target> targets, int columns) {
        if (row.size() != firstSize && execution.isPostgres()) {
            throw SqlError.postgres("VALUES lists must all be the same length")
                    .at(row.get(0).token());
        } else if (row.size() > columns) {
            throw execution
                    .error(Problem.VALUE_COUNT, "INSERT has more expressions than target columns", number)
                    .at(row.get(columns).token());
        } else if (row.size() < columns && (!targets.isEmpty() || (!execution.isPostgres() && !row.isEmpty()))) {
            SqlError error =
                    execution.error(Problem.VALUE_COUNT, "INSERT has more target columns than expressions", number);
            throw targets.isEmpty() ? error : error.at(targets.get(row.size()).token());
        }
    }

    /** PostgreSQL writes a changed row anew, after the others. */
    private Outcome update(Table table, String alias, List<Assignment> assignments, Optional<Expression> condition) {
        RowRules rules = new RowRules(execution, table);
        Binder binder = new Binder(execution, table, alias);
        Predicate<Row> filter = binder.filter(condition);
        Map<Integer, Optional<Formula>> formulas = new LinkedHashMap<>();
        for (Assignment assignment : assignments) {
            int index = indexOf(table, assignment.target(), "SET");
            formulas.put(
                    index, rules.assignment(table.columns.get(index), assignment.value(), binder, Binder.Clause.SET));
        }
        UniqueRows all = new UniqueRows(execution, table);
        List<Row> updated = new ArrayList<>();
        int changed = 0;
        for (Row row : execution.folder().rows(table)) {
            boolean matches = filter.test(row);
            Row result = matches ? rules.updated(row, formulas, updated.size() + 1) : row;
            changed += result.equals(row) ? 0 : 1;
            if (matches) {
                updated.add(result);
            }
            if (!matches || !execution.isPostgres()) {
                all.add(result);
            }
        }
        if (execution.isPostgres()) {
            updated.forEach(all::add);
        }
        Outcome outcome = outcome(
                table,
                updated,
                "UPDATE",
                execution.isPostgres() ? updated.size() : changed,
                "Rows matched: " + updated.size() + "  Changed: " + changed + "  Warnings: 0");
        rules.store(all.rows);
        return outcome;
    }

    private Outcome outcome(Table table, List<Row> touched, String tag, int count, String summary) {
        Outcome.Grid grid = null;
        if (!returning.isEmpty()) {
            Projection projection = new Projection(returning, table, new Binder(execution, table, table.name));
            grid = projection.grid(touched.stream().map(projection::of).toList());
        }
        return new Outcome(
                grid, execution.isPostgres() ? tag + " " + count : summary, count, List.of(), null, List.of(), false);
    }
}
