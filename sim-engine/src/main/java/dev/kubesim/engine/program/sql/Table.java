package dev.kubesim.engine.program.sql;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import com.google.common.collect.Ordering;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A table's definition. Its rows are in a file of their own. */
final class Table {
    /** In the order in which PostgreSQL lists them. */
    enum KeyKind {
        PRIMARY,
        CONSTRAINT,
        UNIQUE_INDEX,
        INDEX
    }

    record Key(String name, KeyKind kind, List<String> columns) {}

    private static final String SEQUENCE = "sequence ";

    String database = "";
    String name = "";
    String owner = "";

    /** The number of its file; 0 for no table, and -1 for one of the server's own. */
    int file;

    final List<Column> columns = new ArrayList<>();
    final List<Key> keys = new ArrayList<>();

    boolean isSystem() {
        return file < 0;
    }

    /** -1 if it has none of that name. MySQL ignores the case. */
    int indexOf(String column, Execution execution) {
        execution.charge(30L * columns.size());
        return Iterables.indexOf(
                columns,
                each -> execution.isPostgres()
                        ? each.name().equals(column)
                        : Ascii.equalsIgnoreCase(each.name(), column));
    }

    Optional<Key> primaryKey() {
        return keys.stream().filter(key -> key.kind() == KeyKind.PRIMARY).findFirst();
    }

    Comparator<Row> orderOf(Key key, Execution execution) {
        return orderBy(
                key.columns().stream().map(column -> indexOf(column, execution)).toList(), execution);
    }

    Comparator<Row> orderBy(List<Integer> indexes, Execution execution) {
        return Ordering.compound(indexes.stream()
                .map(index -> Comparator.comparing(
                        (Row row) -> row.cell(index),
                        execution.values().order(columns.get(index).type())))
                .toList());
    }

    /** A sequence keeps its name when its table or its column gets another. */
    String sequenceOf(Column column) {
        return column.defaultText().startsWith(SEQUENCE)
                ? column.defaultText().substring(SEQUENCE.length())
                : name + "_" + column.name() + "_seq";
    }

    void fixNamesOfSequences() {
        columns.replaceAll(column -> column.numbering() == Column.Numbering.NONE
                ? column
                : column.withDefault(SEQUENCE + sequenceOf(column)));
    }

    String counterOf(Column column) {
        return file + " " + column.name();
    }

    Table copy() {
        Table copy = new Table();
        copy.database = database;
        copy.name = name;
        copy.owner = owner;
        copy.file = file;
        copy.columns.addAll(columns);
        copy.keys.addAll(keys);
        return copy;
    }
}
