package dev.kubesim.engine.program.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** CREATE, ALTER, DROP and TRUNCATE for tables, and for their indexes. */
record TableStatements(Tokens tokens, Execution execution) {
    Execution.Action create() {
        boolean isTolerant = tokens.accept("if", "not", "exists");
        TableName name = TableName.read(tokens);
        TableDefinition definition = new TableDefinition(tokens, execution);
        if (!execution.isPostgres() && tokens.accept("like")) {
            TableName model = TableName.read(tokens);
            return () -> {
                definition.copy(model.open(execution, "select"));
                return create(name, definition, isTolerant, 1);
            };
        } else if (tokens.peek().is("select")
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
        if (tokens.accept("rename", "to")
                || (!execution.isPostgres()
                        && (tokens.accept("rename", "as")
                                || (tokens.peek(2).kind() == Token.Kind.END && tokens.accept("rename"))))) {
            return renaming(name, TableName.read(tokens));
        }
        List<Consumer<TableDraft>> changes = tokens.list(new TableChanges(tokens, execution)::read);
        return () -> change(openQuietly(name, "alter"), changes, "ALTER TABLE");
    }

    /** MySQL's RENAME TABLE. */
    Execution.Action rename() {
        tokens.expect("table");
        TableName name = TableName.read(tokens);
        tokens.expect("to");
        TableName wanted = TableName.read(tokens);
        if (tokens.peek().is(",")) {
            throw tokens.notSimulated("renaming several tables at once");
        }
        return renaming(name, wanted);
    }

    /** PostgreSQL finds the table by the index's name. */
    Execution.Action dropIndex() {
        boolean isTolerant = execution.dialect() != Dialect.MYSQL && tokens.accept("if", "exists");
        String index = tokens.name();
        List<Consumer<TableDraft>> changes = List.of(draft -> draft.dropKey(index, isTolerant));
        if (!execution.isPostgres()) {
            tokens.expect("on");
            TableName name = TableName.read(tokens);
            return () -> change(openQuietly(name, "index"), changes, "");
        }
        return () -> {
            for (Table table : execution.catalog().tablesOf(execution.currentDatabase())) {
                execution.charge(30L * (1 + table.keys.size()));
                for (Table.Key key : table.keys) {
                    if (key.name().equals(index) && key.kind().compareTo(Table.KeyKind.CONSTRAINT) <= 0) {
                        throw execution.notSimulated("DROP INDEX for that of a constraint");
                    } else if (key.name().equals(index)) {
                        execution.privileges().requireOnTable("index", table);
                        return change(table, changes, "DROP INDEX");
                    }
                }
            }
            execution.refuseUnless(isTolerant, SqlError.postgres("index \"" + index + "\" does not exist"));
            return execution.done("DROP INDEX");
        };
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
            return change(table, List.of(draft -> draft.add(definition)), "CREATE INDEX");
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
        TableDefinition.checkNumbering(table, execution);
        DataFolder folder = execution.folder();
        folder.requireRoomInCatalog();
        folder.changeNames(names -> names.addTable(table));
        table.file = (int) folder.setLast("files", Math.max(16_383, folder.last("files")) + 1);
        folder.setRows(table, List.of());
        table.columns.stream()
                .filter(column -> firstNumber > 1 && column.numbering() != Column.Numbering.NONE)
                .forEach(column -> folder.setLast(table.counterOf(column), firstNumber - 1));
        folder.catalogToChange().tables.add(table);
        return execution.done("CREATE TABLE");
    }

    private Outcome change(Table table, List<Consumer<TableDraft>> changes, String tag) {
        TableDraft draft = new TableDraft(execution, table);
        changes.forEach(change -> change.accept(draft));
        int copied = draft.store();
        return Outcome.done(
                execution.isPostgres() ? tag : "Records: " + copied + "  Duplicates: 0  Warnings: 0", copied);
    }

    /** PostgreSQL's grants go with the table. MySQL's stay with its old name. */
    private Execution.Action renaming(TableName name, TableName wanted) {
        return () -> {
            Table table = openQuietly(name, "alter");
            execution.privileges().requireToCreate(wanted);
            if (!wanted.database(execution).equals(table.database) || wanted.isInOtherSchema(execution)) {
                throw execution.notSimulated("moving a table");
            } else if (wanted.find(execution).isPresent()) {
                throw execution.error(Problem.TABLE_EXISTS, wanted.name());
            }
            execution.folder().changeNames(names -> names.removeTable(table));
            List<Catalog.Grant> grants = execution.folder().catalogToChange().grants;
            if (execution.isPostgres()) {
                execution.charge(60L * grants.size());
                table.fixNamesOfSequences();
                grants.replaceAll(grant ->
                        grant.target().equals(Catalog.Target.of(grant.target().scope(), table))
                                ? new Catalog.Grant(
                                        grant.account(),
                                        new Catalog.Target(grant.target().scope(), table.database, wanted.name()),
                                        grant.privilege())
                                : grant);
            }
            table.name = wanted.name();
            execution.folder().changeNames(names -> names.addTable(table));
            return execution.done("ALTER TABLE");
        };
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
