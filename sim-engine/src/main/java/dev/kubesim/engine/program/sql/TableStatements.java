package dev.kubesim.engine.program.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** CREATE, ALTER, DROP and TRUNCATE for tables, and CREATE INDEX. */
record TableStatements(Tokens tokens, Execution execution) {
    Execution.Action create() {
        boolean isTolerant = tokens.accept("if", "not", "exists");
        TableName name = TableName.read(tokens);
        TableDefinition definition = new TableDefinition(tokens, execution);
        if (tokens.peek().is("select")
                || (execution.isPostgres()
                        && tokens.peek().is("(")
                        && tokens.peek(1).is(")"))) {
            throw tokens.notSimulated("a table without a list of columns");
        }
        tokens.expect("(");
        do {
            definition.readElement();
        } while (tokens.accept(","));
        tokens.expect(")");
        int first = 1;
        while (!execution.isPostgres() && !tokens.isAtStatementEnd()) {
            tokens.acceptAny("default ,");
            if (tokens.accept("auto_increment")) {
                tokens.accept("=");
                first = tokens.count();
            } else if (!TableDefinition.readOption(tokens, execution)) {
                throw tokens.unexpected();
            }
        }
        long firstNumber = first;
        return () -> create(name, definition, isTolerant, firstNumber);
    }

    Execution.Action drop() {
        boolean isTolerant = tokens.accept("if", "exists");
        List<TableName> names = tokens.list(() -> TableName.read(tokens));
        tokens.acceptAny("cascade restrict");
        return () -> {
            List<Table> tables = new ArrayList<>();
            for (TableName name : names) {
                if (name.find(execution).isPresent()) {
                    tables.add(name.open(execution, "drop"));
                } else {
                    execution.refuseUnless(
                            isTolerant,
                            execution.error(Problem.NO_TABLE_TO_DROP, name.database(execution), name.name()));
                }
            }
            tables.forEach(table -> drop(execution, table));
            return execution.done("DROP TABLE");
        };
    }

    /** PostgreSQL's grants go with the table. MySQL's stay. */
    static void drop(Execution execution, Table table) {
        execution.folder().drop(table);
        execution.charge(30L * execution.catalog().grants.size());
        execution
                .catalog()
                .grants
                .removeIf(grant -> execution.isPostgres()
                        && grant.target().database().equals(table.database)
                        && grant.target().table().equals(table.name));
        if (execution.session().transaction == null) {
            execution.folder().forgetCounters(table);
        }
    }

    Execution.Action truncate() {
        tokens.accept("table");
        List<TableName> names = tokens.list(() -> TableName.read(tokens));
        boolean restarts = !execution.isPostgres() || tokens.accept("restart", "identity");
        tokens.acceptAny("cascade restrict");
        return () -> {
            for (Table table : names.stream()
                    .map(name -> openQuietly(name, execution.isPostgres() ? "truncate" : "drop"))
                    .toList()) {
                execution.folder().setRows(table, List.of());
                if (restarts) {
                    execution.folder().forgetCounters(table);
                }
            }
            return execution.done("TRUNCATE TABLE");
        };
    }

    Execution.Action alter() {
        TableName name = TableName.read(tokens);
        if (execution.isPostgres() && tokens.accept("owner", "to")) {
            String owner = tokens.name();
            return () -> {
                Table table = openQuietly(name, "alter");
                execution.privileges().requireToActAs(owner);
                execution.folder().catalogToChange();
                table.owner = owner;
                return execution.done("ALTER TABLE");
            };
        }
        TableDefinition definition = new TableDefinition(tokens, execution);
        do {
            if (tokens.peek().is("drop")
                    || tokens.peek().is("set")
                    || tokens.peek(1).is("(")) {
                throw tokens.notSimulated("ALTER TABLE with anything but ADD");
            }
            tokens.expect("add");
            tokens.accept("column");
            if (execution.dialect() != Dialect.MYSQL && tokens.accept("if", "not", "exists")) {
                definition.readOptionalColumn();
            } else {
                definition.readElement();
            }
        } while (tokens.accept(","));
        return () -> extend(openQuietly(name, "alter"), definition, "ALTER TABLE");
    }

    Execution.Action createIndex(boolean isUnique) {
        boolean isTolerant = execution.dialect() != Dialect.MYSQL && tokens.accept("if", "not", "exists");
        String index = execution.isPostgres() && tokens.peek().is("on") ? "" : tokens.name();
        tokens.expect("on");
        TableName name = TableName.read(tokens);
        TableDefinition definition = new TableDefinition(tokens, execution);
        tokens.accept("using", "btree");
        definition.readKey(tokens.peek(), index, isUnique ? Table.KeyKind.UNIQUE_INDEX : Table.KeyKind.INDEX);
        if (tokens.peek().is("where")) {
            throw tokens.notSimulated("a partial index");
        }
        return () -> {
            Table table = openQuietly(name, "index");
            if (table.keys.stream().anyMatch(key -> key.name().equals(index))) {
                execution.refuseUnless(isTolerant, execution.error(Problem.INDEX_EXISTS, index));
                return execution.done("CREATE INDEX");
            }
            return extend(table, definition, "CREATE INDEX");
        };
    }

    private Outcome create(TableName name, TableDefinition definition, boolean isTolerant, long firstNumber) {
        Table table = new Table();
        table.database = name.database(execution);
        table.name = name.name();
        table.owner = execution.session().user;
        if (name.isInOtherSchema(execution)) {
            throw SqlError.postgres("schema \"" + name.qualifier() + "\" does not exist")
                    .at(name.token());
        }
        execution.privileges().requireToCreate(name);
        if (!execution.catalog().databases.containsKey(table.database)) {
            throw execution.error(Problem.NO_DATABASE, table.database);
        } else if (name.find(execution).isPresent()) {
            execution.refuseUnless(isTolerant, execution.error(Problem.TABLE_EXISTS, table.name));
            return execution.done("CREATE TABLE");
        }
        definition.addTo(table, true);
        DataFolder folder = execution.folder();
        folder.requireRoomInCatalog();
        folder.changeNames(names -> names.addTable(table));
        table.file = (int) folder.setLast("files", Math.max(16_383, folder.last("files")) + 1);
        folder.setRows(table, List.of());
        table.columns.stream()
                .filter(column -> firstNumber > 1 && column.numbering() != Column.Numbering.NONE)
                .forEach(column -> folder.setLast(table.file + " " + column.name(), firstNumber - 1));
        folder.catalogToChange().tables.add(table);
        return execution.done("CREATE TABLE");
    }

    private Outcome extend(Table old, TableDefinition definition, String tag) {
        Table table = old.copy();
        definition.addTo(table, false);
        execution.folder().requireRoomInCatalog();
        RowRules rules = new RowRules(execution, table);
        UniqueRows all = new UniqueRows(execution, table);
        for (Row row : execution.folder().rows(old)) {
            List<Optional<String>> cells = new ArrayList<>(row.cells());
            table.columns.stream().skip(cells.size()).map(rules::defaultOf).forEach(cells::add);
            boolean lacksValue = IntStream.range(0, cells.size())
                    .anyMatch(index -> cells.get(index).isEmpty()
                            && table.columns.get(index).isRequired());
            if (lacksValue || all.tryToAdd(new Row(cells)).isPresent()) {
                throw execution.notSimulated("adding a column or a key that the rows of the table do not satisfy");
            }
        }
        rules.store(all.rows);
        List<Table> tables = execution.folder().catalogToChange().tables;
        tables.set(tables.indexOf(old), table);
        return Outcome.done(execution.isPostgres() ? tag : "Records: 0  Duplicates: 0  Warnings: 0", 0);
    }

    /** These statements' errors do not point into them. */
    private Table openQuietly(TableName name, String privilege) {
        try {
            return name.open(execution, privilege);
        } catch (SqlError e) {
            throw e.nowhere();
        }
    }
}
